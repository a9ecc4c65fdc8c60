import { signal } from "@preact/signals";

interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

export const notices = signal<Notice[]>([]);

export function notify(text: string, action?: Notice["action"]): void {
  notices.value = [
    ...notices
      .peek()
      .filter((notice) => notice.text !== text)
      .slice(-2),
    { text, action },
  ];
}

export function dismiss(text: string): void {
  notices.value = notices.peek().filter((notice) => notice.text !== text);
}
