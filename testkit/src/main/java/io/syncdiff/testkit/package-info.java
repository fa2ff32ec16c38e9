/**
 * Throwaway MySQL and MariaDB servers on loopback ports, and a fault proxy to put in front of them. Starts processes,
 * opens sockets and writes temporary files; uses no other module. {@link io.syncdiff.testkit.Servers} is the entry.
 */
@NullMarked
package io.syncdiff.testkit;

import org.jspecify.annotations.NullMarked;
