"""Drawing a graph: subject → layout → shapes, which `network` shows through pyvis and `still` through matplotlib."""
