package dev.weft.core.isolation;

import java.util.List;

/**
 * A count of one device. It looks the owners up before and after its reading, so that one that came or went meanwhile
 * is not taken for a stranger.
 */
public interface OrphanScan {
    String device();

    /**
     * Finds the strays, and sets aside those that are in no pool. A device that the site lacks has none.
     *
     * @throws DeviceUnavailable when the reading could have missed some
     */
    List<Orphan> findOrphans();
}
