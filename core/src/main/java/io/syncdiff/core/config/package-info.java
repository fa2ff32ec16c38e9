/**
 * Reads and checks what users write: the TOML file, a DM task, a range. Internal: other syncdiff modules use it,
 * programs do not. Reads the files and the DM address that a configuration names, and writes nothing.
 */
@NullMarked
package io.syncdiff.core.config;

import org.jspecify.annotations.NullMarked;
