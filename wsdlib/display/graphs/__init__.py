"""Drawing a graph: subject → layout → shapes, which `drawing` shows through pyvis and `still` through matplotlib."""
