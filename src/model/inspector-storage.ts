// The view data of the Inspector's pictures of storage.

export interface SegmentsView {
  segments: { baseOffset: number; sizeBytes: number }[];
}
