package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.Blueprint.idOf;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.Routing;
import dev.weft.driver.apstra.FilterRequirements.Planned;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.SwitchPort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Stages one batch of changes, object by object, and commits it. Once an object is rejected, its remaining changes are
 * skipped. Ports and peerings let traffic in, so they are staged only after the filters for that traffic.
 */
final class ApstraWriter {
    private final ApstraClient client;
    private final Staging staging;
    private final Fence fence;
    private final Blueprint blueprint;
    private final RenderedConfigs renderings;
    private final TemplateWriter connector;
    private final NetworkWriter networks;
    private final BorderWriter border;
    private final FilterWriter filters;
    private final ManagementFilterWriter management;
    private final List<Change> changes = new ArrayList<>();
    private final List<Rejection> rejections = new ArrayList<>();

    ApstraWriter(Staging staging, Set<String> providerNetworks, Fence fence) {
        this.client = staging.client();
        this.staging = staging;
        this.fence = fence;
        ApstraVersion version = client.version();
        staging.requireOwn();
        this.blueprint = Blueprint.read(client);
        this.renderings = new RenderedConfigs(client, blueprint.graph());
        this.connector = new TemplateWriter(client, blueprint, fence);
        this.networks = new NetworkWriter(client, version, blueprint, connector, fence);
        ConfigletWriter configlets = new ConfigletWriter(client, blueprint, renderings, fence);
        this.border = new BorderWriter(configlets, connector, staging.gracePeriod());
        this.filters = new FilterWriter(configlets, providerNetworks, staging.gracePeriod());
        this.management = new ManagementFilterWriter(configlets, staging.gracePeriod());
    }

    /**
     * Commits what an interrupted batch left staged. That batch may have staged a gateway or a hand-off without its
     * filter, so the filters are updated first.
     *
     * @return the build errors that prevented the commit
     */
    Map<String, String> finishStagedWork() {
        updateOldForms();
        filters.update(filters.weftsZones());
        management.followBindings();
        return staging.commit(fence);
    }

    List<Rejection> apply(List<Change> batch) {
        changes.addAll(batch);
        Set<String> zones = changes.stream().flatMap(this::zonesOf).collect(toSet());
        Set<SwitchPort> ports = changes.stream()
                .flatMap(change -> change.object() instanceof Port port ? port.uplink().ports().stream() : Stream.of())
                .collect(toSet());
        updateOldForms();
        each(
                Vrf.class,
                change -> !change.isRemoval(),
                own -> networks.defineZone((Vrf) own.get(0).object()));
        each(
                FabricObject.class,
                change -> change.object() instanceof SegmentPlacement
                        || (change.object() instanceof Segment && !change.isRemoval()),
                own -> networks.defineNetwork(own, ports));
        each(VrfPlacement.class, change -> true, own -> own.forEach(border::handOff));
        blueprint.readLinks(client);
        protect(zones);
        each(
                SegmentPlacement.class,
                change -> !change.isRemoval(),
                own -> confine((SegmentPlacement) own.get(0).object()));
        each(VrfPlacement.class, change -> true, own -> own.forEach(border::peer));
        each(Port.class, this::hasItsSegments, own -> connect(own.get(0)));
        each(
                Segment.class,
                Change::isRemoval,
                own -> networks.deleteNetwork(own.get(0).name()));
        each(Vrf.class, Change::isRemoval, own -> networks.deleteZone(own.get(0).name()));
        if (changes.stream().anyMatch(change -> !(change.object() instanceof SegmentPlacement))) {
            blueprint.readLinks(client);
            filters.update(zones);
        }
        management.followBindings();
        commit();
        return rejections;
    }

    private void updateOldForms() {
        try {
            connector.addMissingLayouts();
            border.rewriteOldTargets();
        } catch (Batch.RejectedCall refused) {
            throw new DeviceUnavailable(
                    "Weft could not update what an earlier release wrote: " + refused.getMessage(), refused);
        }
    }

    /**
     * Returns the object's zones both before and after the change, since a port or a network may be leaving its zone.
     * A management segment's zone is the provider's, and gets no filter of Weft's.
     */
    private Stream<String> zonesOf(Change change) {
        return Stream.concat(
                        Stream.of(change.object()),
                        Stream.ofNullable(change.actual()).map(actual -> actual.object()))
                .flatMap(object -> object instanceof Port port
                        ? port.networks().keySet().stream()
                                .filter(name -> !Segment.isManagement(name))
                                .map(blueprint::zoneOfNetwork)
                        : Stream.of(object.vrf()).filter(zone -> !Segment.isManagement(change.name())))
                .filter(zone -> !zone.isEmpty());
    }

    /** Stages the zones' filters, and rejects every change that would rely on a filter that is not in force. */
    private void protect(Set<String> zones) {
        Map<String, String> faults = filters.stageAndProve(zones, planned());
        for (Change change : changes) {
            if (!isRejected(change.name())) {
                zonesEntered(change)
                        .flatMap(zone -> Stream.ofNullable(faults.get(zone)))
                        .findFirst()
                        .ifPresent(fault -> rejections.add(new Rejection(change.name(), false, fault)));
            }
        }
    }

    private void confine(SegmentPlacement placement) {
        if (placement.filter() instanceof Filter.ServicesOnly filter) {
            management.stageAndProve(placement.segment(), filter);
        }
    }

    private Planned planned() {
        Map<String, Filter> acls = new HashMap<>();
        Map<String, List<Routing.Import>> imports = new HashMap<>();
        Set<String> joined = new HashSet<>();
        for (Change change : changes) {
            FabricObject wanted = isRejected(change.name()) ? null : change.wanted();
            if (wanted instanceof SegmentPlacement placement) {
                acls.put(placement.segment(), placement.filter());
            } else if (wanted instanceof VrfPlacement placement) {
                imports.computeIfAbsent(placement.vrf(), zone -> new ArrayList<>())
                        .addAll(placement.routing().imports());
            } else if (wanted instanceof Port) {
                zonesEntered(change).forEach(joined::add);
            }
        }
        return new Planned(acls, imports, joined);
    }

    /** The zones into which the change lets more traffic. */
    private Stream<String> zonesEntered(Change change) {
        FabricObject before = change.actual() == null ? null : change.actual().object();
        if (change.wanted() instanceof Port) {
            return networksJoined(change).map(blueprint::zoneOfNetwork);
        }
        if (change.wanted() instanceof VrfPlacement placement) {
            boolean addsNothing = before instanceof VrfPlacement held
                    && held.handoffs().containsAll(placement.handoffs())
                    && held.routing().imports().containsAll(placement.routing().imports());
            return addsNothing ? Stream.empty() : Stream.of(placement.vrf());
        }
        return change.wanted() instanceof SegmentPlacement placement ? Stream.of(placement.vrf()) : Stream.empty();
    }

    private static Stream<String> networksJoined(Change change) {
        return ((Port) change.object())
                .networks().keySet().stream()
                        .filter(name -> !portBefore(change).networks().containsKey(name));
    }

    private static Port portBefore(Change change) {
        return (Port) requireNonNull(change.actual()).object();
    }

    private void connect(Change change) {
        Port port = (Port) change.object();
        networksJoined(change)
                .filter(filters.providerNetworks()::contains)
                .forEach(name -> port.leaves()
                        .forEach(leaf -> ManagementAccess.requireClosed(blueprint, renderings, name, leaf)));
        connector.connect(port, portBefore(change));
    }

    private boolean hasItsSegments(Change change) {
        return networksJoined(change).noneMatch(this::isRejected);
    }

    private boolean isRejected(String name) {
        return rejections.stream().anyMatch(no -> no.object().equals(name));
    }

    /**
     * Commits, and rejects each object of this batch that has a build error. Rolling that object back removes the
     * error, so that the other objects can then be committed.
     */
    private void commit() {
        Map<String, String> errors = staging.commit(fence);
        changes.stream()
                .map(Change::name)
                .distinct()
                .flatMap(name -> Stream.of(
                                blueprint.zones().get(name),
                                blueprint.networks().get(name))
                        .flatMap(object -> Stream.ofNullable(errors.get(idOf(object))))
                        .map(error -> new Rejection(name, false, "a build error: " + error)))
                .forEach(rejection -> rejections.add(0, rejection));
    }

    private void each(Class<? extends FabricObject> type, Predicate<Change> which, Consumer<List<Change>> stage) {
        Map<String, List<Change>> pending = changes.stream()
                .filter(change -> type.isInstance(change.object()) && which.test(change))
                .collect(groupingBy(Change::name, LinkedHashMap::new, toList()));
        rejections.forEach(no -> pending.remove(no.object()));
        rejections.addAll(Batch.send(List.copyOf(pending.keySet()), 1, names -> {
            stage.accept(requireNonNull(pending.get(names.get(0))));
            return List.of();
        }));
    }
}
