package dev.weft.sandbox.nmx;

import dev.weft.sandbox.nmx.NmxProto.GpuLocation;
import dev.weft.sandbox.nmx.NmxProto.Location;

/** @param module the GPU's number in its tray, from 1 */
public record Gpu(String domain, String node, int tray, int module, long uid) {
    /** The first compute tray is in the rack's second slot, so a slot number is not a tray index. */
    GpuLocation slot() {
        return GpuLocation.newBuilder()
                .setLoc(Location.newBuilder()
                        .setChassisId(1)
                        .setSlotId(tray + 2L)
                        .setHostId(1))
                .setGpuId(module)
                .build();
    }
}
