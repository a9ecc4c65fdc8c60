//! Subgraphs of complete graphs, against published counts.

use crate::run::run;

/// The solutions on four nodes, numbered from 3, that are all chosen.
fn count(kind: &str, is_directed: bool, rest: &str) -> usize {
    let pairs = (3..7).flat_map(|a| (3..7).map(move |b| (a, b)));
    let (tails, heads): (Vec<_>, Vec<_>) = pairs.filter(|(a, b)| a < b || is_directed && a > b).unzip();
    let edges = Vec::from_iter((0..tails.len()).map(|edge| format!("e{edge}")));
    let declared = String::from_iter(edges.iter().map(|edge| format!("var bool: {edge} :: output_var;")));
    let call = format!(
        "arcwise_{kind}([true,true,true,true], 3, {tails:?}, {heads:?}, [{}], {rest})",
        edges.join(",")
    );
    let result = run(format!("{declared} constraint {call}; solve satisfy;"), "-a");
    assert!(result.is_complete(), "{result:?}");
    result.solutions().len()
}

#[test]
fn connected_graphs_and_trees() {
    // OEIS A001187, and Cayley's formula.
    assert_eq!([count("connected", false, "false"), count("connected", false, "true")], [38, 16]);
}

#[test]
fn graphs_and_trees_with_a_root() {
    // Those that reach all nodes are as many as the connected graphs, times any choice of the six other arcs.
    assert_eq!([count("reachable", true, "false, 4"), count("reachable", true, "true, 6")], [38 << 6, 16]);
    assert_eq!(count("reachable", true, "true, 7"), 0);
}
