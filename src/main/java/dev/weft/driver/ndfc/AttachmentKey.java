package dev.weft.driver.ndfc;

import dev.weft.domain.ethernet.Change;
import dev.weft.platform.net.SwitchName;

/** A network or a VRF on one switch. */
record AttachmentKey(String name, SwitchName leaf) {
    static AttachmentKey of(Change placement) {
        return new AttachmentKey(
                placement.name(), new SwitchName(placement.object().key().place()));
    }
}
