package dev.weft.service.perimeter;

import static java.util.stream.Collectors.groupingBy;

import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Gap;
import dev.weft.core.isolation.IsolationDomain;
import dev.weft.core.isolation.SiteState;
import dev.weft.core.isolation.Source;
import dev.weft.core.sync.Bisection;
import dev.weft.core.sync.SyncTarget;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.firewall.FirewallDrivers;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.Vpcs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * The isolation domain of the firewall between the VPCs and the outside. Its checks use the VPCs' rules, which is why
 * it is here and not in {@code domain.firewall}.
 */
@Component
@Order(3)
final class FirewallDomain implements IsolationDomain<FirewallDomain.Desired, FirewallDomain.Observed> {

    /** @param perimeters by the ID of the VPC, oldest first */
    record Desired(SiteState site, Map<UUID, VpcPerimeter> perimeters) {}

    /**
     * @param differences how an automated firewall differs from each policy that it could be compared with
     * @param gaps why it could not be compared with the others
     */
    record Observed(Map<FirewallPolicy, List<String>> differences, List<Gap> gaps, List<FirewallDriver.Part> parts) {}

    private final FirewallTarget target;
    private final FirewallDrivers drivers;
    private final Vpcs vpcs;
    private final Perimeters perimeters;
    private final Site site;

    FirewallDomain(FirewallTarget target, FirewallDrivers drivers, Vpcs vpcs, Perimeters perimeters, Site site) {
        this.target = target;
        this.drivers = drivers;
        this.vpcs = vpcs;
        this.perimeters = perimeters;
        this.site = site;
    }

    @Override
    public String name() {
        return "firewall";
    }

    @Override
    public List<SyncTarget> targets() {
        return List.of(target);
    }

    @Override
    public Desired desiredState(SiteState state) {
        Map<UUID, VpcPerimeter> all = new LinkedHashMap<>();
        vpcs.holdingIds().forEach(vpc -> all.put(vpc.id(), perimeters.of(vpc)));
        return new Desired(state, all);
    }

    @Override
    public Object tenantState(Desired desired, String tenant) {
        Map<UUID, VpcPerimeter> own = new HashMap<>(desired.perimeters());
        own.values().removeIf(perimeter -> !perimeter.vpc().tenant().equals(tenant));
        return List.of(own, desired.site().awaitedAmong(target.name(), own.keySet()));
    }

    /** A failed read is returned as a gap, so that the VPCs whose rules an admin has attested are still described. */
    @Override
    public Optional<Observed> observe(String targetName, Desired desired) {
        Observed observed = new Observed(new HashMap<>(), new ArrayList<>(), new ArrayList<>());
        desired.perimeters().values().stream()
                .filter(VpcPerimeter::isAutomated)
                .collect(groupingBy(VpcPerimeter::firewall))
                .forEach((kind, automated) -> {
                    try {
                        compare(drivers.of(kind), automated, observed);
                    } catch (DeviceUnavailable fault) {
                        observed.gaps().add(Gap.whole(targetName, String.valueOf(fault.getMessage())));
                    }
                });
        try {
            drivers.configured().ifPresent(driver -> observed.parts().addAll(driver.parts()));
        } catch (DeviceUnavailable fault) {
            observed.gaps().add(Gap.whole(targetName, String.valueOf(fault.getMessage())));
        }
        return Optional.of(observed);
    }

    private void compare(FirewallDriver driver, List<VpcPerimeter> automated, Observed observed) {
        Bisection.runOnDevice(
                automated,
                part -> observed.differences()
                        .putAll(driver.differences(part.stream()
                                .map(perimeter -> perimeter.policy(site))
                                .toList())),
                (perimeter, failure) -> observed.gaps().add(FirewallCheck.gapOf(perimeter.vpc(), failure)));
    }

    @Override
    public List<CheckResults> check(Desired desired, Observed observed) {
        return new FirewallCheck(desired, observed, site).run();
    }

    /** Weft cannot read rules that an admin has entered, so one VPC with such rules makes the source ATTESTED. */
    @Override
    public Source sourceOf(Desired desired, Observed observed) {
        boolean byHand = desired.perimeters().values().stream()
                .anyMatch(perimeter -> !perimeter.isAutomated()
                        && (perimeter.openedByHand() != null
                                || !perimeter.policyInForce(site).isClosed()));
        return drivers.configured().isEmpty() || byHand ? Source.ATTESTED : Source.OBSERVED;
    }
}
