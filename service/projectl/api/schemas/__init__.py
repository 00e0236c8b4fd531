"""The schemas of requests, which check them, and of responses, which `responses` derives from their types."""
