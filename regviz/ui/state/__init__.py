"""What every part of the window shares: the document, the playback and the workers."""
