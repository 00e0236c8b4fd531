"""Running bots that may crash or hang: their processes, programs and time limits."""
