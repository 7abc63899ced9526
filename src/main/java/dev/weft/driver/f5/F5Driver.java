package dev.weft.driver.f5;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.platform.device.Fence;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Range;
import dev.weft.platform.site.BorderPair;
import dev.weft.platform.site.Outside;
import dev.weft.platform.site.SettingChecks;
import dev.weft.platform.site.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/**
 * Drives one BIG-IP, on which each open VPC has a route domain and an AS3 tenant. The driver verifies a policy by
 * reading the device's running configuration.
 */
@Component
@ConditionalOnProperty(name = "weft.firewall.driver", havingValue = "f5")
final class F5Driver implements FirewallDriver {
    private final F5Client client;
    private final String uplink;
    private final List<Range> handoffTags;
    private final @Nullable String logProfile;

    @Autowired
    F5Driver(F5Settings settings, Site site) {
        this(settings, site.outside(), site.borderPairs());
    }

    F5Driver(F5Settings settings, Outside outside, List<BorderPair> pairs) {
        SettingChecks.required(outside.uplink(), "weft.site.outside.uplink");
        requireDistinctTags(pairs);
        this.client = new F5Client(settings);
        this.uplink = requireNonNull(outside.uplink());
        this.handoffTags = pairs.stream().map(BorderPair::handoffVlans).toList();
        this.logProfile = settings.logProfile();
    }

    private static void requireDistinctTags(List<BorderPair> pairs) {
        for (int i = 0; i < pairs.size(); i++) {
            for (BorderPair earlier : pairs.subList(0, i)) {
                if (earlier.handoffVlans().overlaps(pairs.get(i).handoffVlans())) {
                    throw new InvalidValue("The handoff-vlans of " + earlier.name() + " and "
                            + pairs.get(i).name() + " overlap, and a BIG-IP allows each VLAN tag only once");
                }
            }
        }
    }

    @Override
    public Map<FirewallPolicy, List<String>> differences(Collection<FirewallPolicy> policies) {
        DeviceState device = read();
        return policies.stream().collect(toMap(policy -> policy, policy -> differences(policy, device)));
    }

    private List<String> differences(FirewallPolicy policy, DeviceState device) {
        List<String> differences =
                new ArrayList<>(device.obstacles(policy, uplink).toList());
        Map<String, BigIpObject> held = device.of(policy);
        List<BigIpObject> wanted = new ArrayList<>(NetworkObjects.of(policy));
        wanted.addAll(new Declaration(policy, uplink, logProfile).objects());
        for (BigIpObject object : wanted) {
            BigIpObject actual = held.remove(object.path());
            if (actual == null) {
                differences.add(object.path() + " is missing");
            } else if (!object.differingFields(actual).isEmpty()) {
                differences.add(object.path() + " differs in " + String.join(", ", object.differingFields(actual)));
            }
        }
        held.keySet().forEach(path -> differences.add(path + " is still there"));
        return differences;
    }

    /**
     * Nothing is forwarded without a listener, so the AS3 tenant with the listeners is created last and removed first.
     */
    @Override
    public void apply(FirewallPolicy policy, Fence fence) {
        List<BigIpObject> wanted = NetworkObjects.of(policy);
        Map<String, BigIpObject> held = read().of(policy);
        if (!policy.isClosed() && needsRebuilding(held.values())) {
            client.declare(policy.name(), Declaration.removalOf(policy.name()), fence);
        }
        BigIpObject dropAll = NetworkObjects.policyThatDropsAll(policy);
        boolean isOpenOnDevice = held.containsKey(dropAll.path());
        if (policy.isClosed() ? isOpenOnDevice : !isOpenOnDevice) {
            write(dropAll, held.put(dropAll.path(), dropAll), fence);
        }
        wanted.forEach(object -> write(object, held.remove(object.path()), fence));
        // The tenant is always declared, because AS3 compares it with the device only when it receives a declaration.
        client.declare(policy.name(), new Declaration(policy, uplink, logProfile).request(), fence);
        for (ObjectKind kind : NetworkObjects.REMOVAL_ORDER) {
            held.values().stream()
                    .filter(object -> object.kind() == kind && object.isInCommon())
                    .forEach(object -> client.writeObject("DELETE", object.path(), null, fence));
        }
        // Saves even if nothing has changed, because an earlier attempt may have failed just before saving.
        client.save(fence);
    }

    private void write(BigIpObject wanted, @Nullable BigIpObject actual, Fence fence) {
        if (actual == null) {
            client.writeObject("POST", wanted.collection(), wanted.body(), fence);
        } else if (!wanted.differingFields(actual).isEmpty()) {
            client.writeObject("PATCH", wanted.path(), wanted.body(), fence);
        }
    }

    /**
     * Whether the tenant must be removed before it is declared again. AS3 does not notice that a rule was disabled or
     * given a schedule. Also, in a partition with a default route domain, an address without a suffix may end up in
     * that domain.
     */
    private static boolean needsRebuilding(Collection<BigIpObject> held) {
        return held.stream()
                .filter(object -> !object.isInCommon())
                .anyMatch(object -> object.value("defaultRouteDomain").asInt() != 0
                        || object.value("rules")
                                .valueStream()
                                .anyMatch(rule -> Stream.of("status", "schedule", "icmp", "virtualServer")
                                        .anyMatch(rule::has)));
    }

    @Override
    public Map<String, Integer> otherVlans() {
        return read().otherVlans();
    }

    @Override
    public List<Part> parts() {
        return new DeviceAccount(client, read(), uplink, handoffTags).parts();
    }

    private DeviceState read() {
        SupportedSoftware.require(client);
        return new DeviceState(client);
    }
}
