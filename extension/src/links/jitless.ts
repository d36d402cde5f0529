import * as z from "zod";

// Manifest V3 forbids the code that zod would generate, and zod tries for it as soon as a schema is defined.
z.config({ jitless: true });
