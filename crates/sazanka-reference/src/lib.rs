//! Each cipher as its specification reads. It indexes tables with secrets: never protect data with it.
