package dev.weft.driver.nvue;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.Circuit;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.ObservedObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides which observed objects are reported as unprotected, because tenants may be able to reach the switch's SSH or
 * API at their addresses.
 */
enum LoginCheck {
    /**
     * Reports only what Weft can fix. Reconciliation uses this, because it must not wait for what only an operator can
     * change.
     */
    WHAT_WEFT_CAN_CLOSE,
    /** Reports every exposure. The isolation evidence and the drift sweeps use this. */
    EVERYTHING;

    ObservedObject judge(SwitchConfig config, ObservedObject seen) {
        LoginGuard guard = new LoginGuard(config);
        return addressesOf(config, seen.object()).stream()
                .flatMap(address -> doubt(guard, seen.object().vrf(), address).stream())
                .findFirst()
                .map(reason -> new ObservedObject(
                        seen.object(),
                        ObservedObject.Rollout.UNPROTECTED,
                        "open to SSH and API connections: " + reason,
                        seen.definition()))
                .orElse(seen);
    }

    /**
     * Returns why the address may be exposed. A sweep reads every VRF, so to save calls the switch's management address
     * is looked up only for Weft's own VRFs.
     */
    private Optional<String> doubt(LoginGuard guard, String vrf, String address) {
        Optional<String> open = Optional.of("the switch's logins are not closed at " + address)
                .filter(reason -> guard.isOpen(vrf, address));
        return switch (this) {
            case WHAT_WEFT_CAN_CLOSE -> open.filter(reason -> !guard.isForManagement(address));
            case EVERYTHING ->
                open.map(reason ->
                                Fabric.isWeftsVrf(vrf) ? guard.obstacle(address).orElse(reason) : reason)
                        .or(() -> guard.competingAcl(address));
        };
    }

    /** The switch's own addresses that come with this object. */
    static List<String> addressesOf(SwitchConfig config, FabricObject object) {
        Stream<String> links = Stream.empty();
        if (object instanceof FabricObject.VrfPlacement placement) {
            links = Stream.concat(
                    placement.handoffs().stream().map(Handoff::link),
                    placement.routing().circuits().stream().map(Circuit::link));
        } else if (object instanceof FabricObject.SegmentPlacement segment) {
            links = Stream.of("vlan" + segment.vlan());
        } else if (object instanceof FabricObject.RoutedPort routed) {
            links = Stream.of(routed.port().name());
        }
        return links.map(config::link).flatMap(SwitchConfig::hostAddresses).toList();
    }
}
