/**
 * The order of table schemas, and the coordinator of schema changes across shards. Opens no connections or threads;
 * only a {@link io.syncdiff.schema.shard.DropStore} touches a file.
 */
@NullMarked
package io.syncdiff.schema.shard;

import org.jspecify.annotations.NullMarked;
