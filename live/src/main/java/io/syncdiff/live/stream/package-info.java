/**
 * Reads a MySQL or MariaDB binary log as typed events; start at {@link io.syncdiff.live.stream.ChangeStream}. Opens
 * connections to the server that it is given. Starts no threads of its own and touches no files.
 */
@NullMarked
package io.syncdiff.live.stream;

import org.jspecify.annotations.NullMarked;
