package io.syncdiff.live;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A live run at one moment.
 *
 * @param tablesToScan tables that are being scanned, or wait for a scan
 * @param scannedRows rows that the run's scans have read
 * @param rowChanges changes of rows that the logs have brought
 * @param suspects rows that are neither equal nor confirmed different yet
 * @param differences rows that are confirmed different now
 * @param streamLag how old the last transaction was when the slowest stream read it
 * @param targetLag how long the target has been behind; null if its progress is unknown
 * @param verified how far all rows are settled; null until all have been once
 */
public record LiveStatus(
        int tablesToScan,
        long scannedRows,
        long rowChanges,
        long suspects,
        long differences,
        Duration streamLag,
        @Nullable Duration targetLag,
        @Nullable Verified verified) {}
