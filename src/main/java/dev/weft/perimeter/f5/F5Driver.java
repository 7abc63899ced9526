package dev.weft.perimeter.f5;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.Fence;
import dev.weft.net.InvalidValue;
import dev.weft.perimeter.FirewallDriver;
import dev.weft.perimeter.FirewallPolicy;
import dev.weft.site.BorderPair;
import dev.weft.site.Outside;
import dev.weft.site.Settings;
import dev.weft.site.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Drives one BIG-IP: a route domain and an AS3 tenant for each open VPC. Of the tenant it reads AS3's record, not the device. */
@Component
@ConditionalOnProperty(name = "weft.firewall.driver", havingValue = "f5")
final class F5Driver implements FirewallDriver {
    private final F5Client client;
    private final String uplink;

    @Autowired
    F5Driver(F5Settings settings, Site site) {
        this(settings, site.outside(), site.borderPairs());
    }

    F5Driver(F5Settings settings, Outside outside, List<BorderPair> pairs) {
        Settings.required(outside.uplink(), "weft.site.outside.uplink");
        requireDistinctTags(pairs);
        this.client = new F5Client(settings);
        this.uplink = requireNonNull(outside.uplink());
    }

    private static void requireDistinctTags(List<BorderPair> pairs) {
        for (int i = 0; i < pairs.size(); i++) {
            for (BorderPair earlier : pairs.subList(0, i)) {
                if (earlier.handoffVlans().overlaps(pairs.get(i).handoffVlans())) {
                    throw new InvalidValue("The handoff-vlans of " + earlier.name() + " and "
                            + pairs.get(i).name() + " overlap, and a BIG-IP has each tag once");
                }
            }
        }
    }

    @Override
    public Map<FirewallPolicy, List<String>> differences(Collection<FirewallPolicy> policies) {
        Map<String, List<JsonNode>> lists = lists();
        JsonNode tenants = client.tenants();
        return policies.stream()
                .collect(toMap(policy -> policy, policy -> differences(policy, held(policy, lists), tenants)));
    }

    private List<String> differences(FirewallPolicy policy, Map<String, NetObject> held, JsonNode tenants) {
        List<NetObject> wanted = NetObject.of(policy);
        return Stream.of(
                        unmet(wanted, held).map(object -> object.path() + " is missing or differs"),
                        unwanted(wanted, held).stream().map(object -> object.path() + " is still there"),
                        Stream.of("the AS3 tenant " + policy.name() + " differs")
                                .filter(words -> !isDeclared(policy, tenants)))
                .flatMap(each -> each)
                .toList();
    }

    /** Nothing is forwarded without a listener, so the tenant comes last and goes first. */
    @Override
    public void apply(FirewallPolicy policy, Fence fence) {
        Map<String, NetObject> held = held(policy, lists());
        List<NetObject> wanted = NetObject.of(policy);
        unmet(wanted, held).forEach(object -> {
            boolean exists = held.containsKey(object.path());
            client.writeNet(
                    exists ? "PATCH" : "POST", exists ? object.path() : object.collection(), object.body(), fence);
        });
        if (!isDeclared(policy, client.tenants())) {
            client.declare(policy.name(), policy.isClosed() ? null : new Declaration(policy, uplink).whole(), fence);
        }
        unwanted(wanted, held).forEach(object -> client.writeNet("DELETE", object.path(), null, fence));
        // Also when nothing has changed: an earlier try may have got as far as this.
        client.save(fence);
    }

    private Map<String, List<JsonNode>> lists() {
        return NetObject.COLLECTIONS.stream()
                .collect(toMap(collection -> collection, client::list, (one, other) -> one, LinkedHashMap::new));
    }

    private boolean isDeclared(FirewallPolicy policy, JsonNode tenants) {
        return Optional.ofNullable(tenants.get(policy.name()))
                .map(stored -> !policy.isClosed()
                        && stored instanceof ObjectNode tenant
                        && tenant.without("optimisticLockKey").equals(new Declaration(policy, uplink).tenant()))
                .orElse(policy.isClosed());
    }

    /** By path, in the order of their making. */
    private Map<String, NetObject> held(FirewallPolicy policy, Map<String, List<JsonNode>> lists) {
        Map<String, NetObject> held = new LinkedHashMap<>();
        Consumer<NetObject> keep = object -> held.put(object.path(), object);
        for (String collection : NetObject.COLLECTIONS) {
            requireNonNull(lists.get(collection)).stream()
                    .filter(item -> F5Client.JSON.present(item, "name").startsWith(policy.name()))
                    .map(item -> new NetObject(collection, item))
                    .forEach(keep);
            if (collection.equals(NetObject.VLAN) && !held.isEmpty()) {
                String interfaces = NetObject.interfacesOf(policy.name());
                client.list(interfaces).stream()
                        .map(item -> new NetObject(interfaces, item))
                        .forEach(keep);
            }
        }
        return held;
    }

    private static Stream<NetObject> unmet(List<NetObject> wanted, Map<String, NetObject> held) {
        return wanted.stream()
                .filter(object -> Optional.ofNullable(held.get(object.path()))
                        .filter(object::isMetBy)
                        .isEmpty());
    }

    private static List<NetObject> unwanted(List<NetObject> wanted, Map<String, NetObject> held) {
        Map<String, NetObject> rest = new LinkedHashMap<>(held);
        wanted.forEach(object -> rest.remove(object.path()));
        List<NetObject> inReverse = new ArrayList<>(rest.values());
        Collections.reverse(inReverse);
        return inReverse;
    }
}
