package dev.weft.driver.ndfc;

import dev.weft.domain.ethernet.Change;
import dev.weft.platform.net.SwitchName;

/** Identifies the attachment of a network or a VRF to one switch. */
record AttachmentKey(String name, SwitchName leaf) {
    static AttachmentKey of(Change placement) {
        return new AttachmentKey(
                placement.name(), new SwitchName(placement.object().key().place()));
    }
}
