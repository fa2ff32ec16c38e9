/**
 * From a {@link io.syncdiff.core.Database} to connections: URLs, TLS and pools. Internal: other syncdiff modules use it,
 * programs do not. Opens sockets, and sends no statement of its own.
 */
@NullMarked
package io.syncdiff.core.connect;

import org.jspecify.annotations.NullMarked;
