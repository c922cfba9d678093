"""What the views ask the workers for. Each module holds pure jobs, and the functions that ask for them."""
