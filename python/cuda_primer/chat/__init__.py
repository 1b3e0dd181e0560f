"""primer chat: a real language model, on the engine of lesson 16."""
