package dev.weft.driver.nvue;

import static dev.weft.driver.nvue.SwitchConfig.keys;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.net.Range;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks a configuration against a switch's limits. An edit is rejected only if it makes things worse, so that objects
 * can still be removed from a full switch.
 */
final class SwitchLimits {
    private static final int VRFS = 255;
    private static final int VRF_NAME = 15;

    private SwitchLimits() {}

    /** @param aclEntries how many ACL entries fit in the hardware. A tenth is left for the system's own rules */
    static void check(SwitchConfig before, SwitchConfig after, int aclEntries) {
        List<String> vrfs = keys(after.tree().path("vrf"));
        if (vrfs.size() > Math.max(VRFS, before.tree().path("vrf").size())) {
            throw refusal("it would hold " + vrfs.size() + " VRFs, and its limit is " + VRFS);
        }
        vrfs.stream().filter(name -> name.length() > VRF_NAME).findFirst().ifPresent(name -> {
            throw refusal("the VRF name " + name + " is over its limit of " + VRF_NAME + " characters");
        });
        int usable = NvueAclTable.inHardwareOf(aclEntries).size();
        if (entries(after) > Math.max(usable, entries(before))) {
            throw refusal("it would hold " + entries(after) + " ACL entries, and its limit is " + usable
                    + "; each port of a range takes one");
        }
        Range reserved = reservedVlans(after);
        Set<Integer> old = vlans(before).collect(toSet());
        vlans(after)
                .filter(vlan -> !old.contains(vlan) && reserved.overlaps(new Range(vlan, vlan)))
                .findFirst()
                .ifPresent(vlan -> {
                    throw refusal("VLAN " + vlan + " is in its reserved range " + reserved);
                });
        if (!savesChanges(after)) {
            throw new DeviceUnavailable("system config auto-save is not on, so a reboot would undo the change");
        }
    }

    static Range reservedVlans(SwitchConfig config) {
        return Range.of(
                config.tree().at("/system/global/reserved/vlan/internal/range").asText("3725-3999"));
    }

    /** Auto-save is on by default, and is spelt alike in both dialects. */
    static boolean savesChanges(SwitchConfig config) {
        return !config.tree().at("/system/config/auto-save/state").asText().equals("disabled");
    }

    /** An ACL that several ports share is counted for each. */
    private static long entries(SwitchConfig config) {
        Map<String, Long> uses = config.tree()
                .path("interface")
                .valueStream()
                .flatMap(link -> keys(link.path("acl")).stream())
                .collect(groupingBy(name -> name, counting()));
        return config.tree()
                .path("acl")
                .propertyStream()
                .mapToLong(acl -> NvueAcl.cost(acl.getValue()) * uses.getOrDefault(acl.getKey(), 1L))
                .sum();
    }

    private static Stream<Integer> vlans(SwitchConfig config) {
        return Stream.concat(
                keys(config.tree().at(SwitchConfig.BRIDGE + "/vlan")).stream().map(Integer::valueOf),
                config.tree()
                        .path("vrf")
                        .valueStream()
                        .map(vrf -> vrf.at("/evpn/vlan").asInt()));
    }

    private static Batch.RejectedCall refusal(String reason) {
        return new Batch.RejectedCall(false, reason);
    }
}
