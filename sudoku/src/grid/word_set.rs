//! What the sets that fit one word have in common.

/// Gives a wrapper of a `u64` the methods and operators that need not know what its bits stand for.
macro_rules! word_set {
    ($set:ident) => {
        impl $set {
            /// The set with no member.
            pub const EMPTY: Self = Self(0);

            /// The set as a word.
            #[inline]
            pub const fn bits(self) -> u64 {
                self.0
            }

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there is no member.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every member is in `other` too.
            #[inline]
            pub const fn is_subset(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }
        }

        word_set!($set: BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        word_set!($set: BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        word_set!($set: Sub sub, SubAssign sub_assign, |a, b| a & !b);
    };
    ($set:ident: $op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl std::ops::$op for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl std::ops::$assign for $set {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$op::$method(*self, other);
            }
        }
    };
}

pub(crate) use word_set;
