package dev.weft.core.isolation;

import java.util.List;

/**
 * Scans one device for orphans. An implementation looks up the known owners both before and after it reads the device,
 * so that a resource that was created or deleted meanwhile is not mistaken for an orphan.
 */
public interface OrphanScan {
    String device();

    /**
     * Returns the orphans, or none if the site lacks the device. The scan itself takes those that belong to no pool,
     * such as nodes, out of use.
     *
     * @throws DeviceUnavailable if the reading could have missed some
     */
    List<Orphan> findOrphans();
}
