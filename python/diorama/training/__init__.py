"""What `diorama train` and local models run. The settings, the data and the folders are the caller's business."""
