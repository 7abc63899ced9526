package dev.weft.service.underlay.cabling;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Node;
import dev.weft.domain.ethernet.CableSurvey;
import dev.weft.domain.ethernet.CableSurvey.ObservedCable;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.service.underlay.FabricLayout;
import dev.weft.service.underlay.FabricLayout.Cable;
import dev.weft.service.underlay.cabling.CablingReport.Code;
import dev.weft.service.underlay.cabling.CablingReport.Fault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the discovered cables with the planned ones. */
final class CablingComparison {
    private static final Pattern MANAGEMENT = Pattern.compile("(?i)eth[01]|mgmt.*|em0|fxp0|re0:mgmt.*");

    private final FabricLayout plan;
    private final ExpectedCabling planned;
    private final Set<String> switches;
    private final Map<String, Node> nodes;
    private final Set<String> read;
    private final boolean seesServers;
    private final Set<Cable> confirmed = new HashSet<>();
    private final Set<Cable> unverified = new HashSet<>();
    private final Set<Cable> explained = new HashSet<>();
    private final Map<Set<CableEndpoint>, ObservedCable> strays = new LinkedHashMap<>();
    private final Set<String> heard = new HashSet<>();
    private final Set<String> miscabled = new TreeSet<>();
    private final List<Fault> findings = new ArrayList<>();

    /** @param beyondThePlan matches the cables that the site is expected to have although no plan lists them */
    CablingComparison(
            FabricLayout plan, List<Node> inventory, CableSurvey survey, Predicate<ObservedCable> beyondThePlan) {
        this.plan = plan;
        planned = new ExpectedCabling(plan, inventory);
        switches = Set.copyOf(planned.switches);
        nodes = inventory.stream().collect(toMap(Node::name, node -> node));
        read = survey.switches().stream().map(planned::device).collect(toSet());
        seesServers = survey.seesServers() && planned.cables.stream().anyMatch(Cable::toServer);
        for (ObservedCable raw : survey.cables()) {
            ObservedCable named = new ObservedCable(planned.endpoint(raw.one()), planned.endpoint(raw.other()));
            ObservedCable seen = isAbove(named.one(), named.other()) ? named : named.reversed();
            if (isOurs(seen) && (planned.at(seen.one()).isPresent() || !beyondThePlan.test(seen))) {
                sort(seen);
            }
        }
        strays.values().forEach(this::explain);
        planned.cables.forEach(this::judgeUnseen);
        plan.design()
                .fabric()
                .ethernet()
                .ifPresent(fabric ->
                        plan.cablesByServer().forEach((server, cables) -> judgeInventory(server, cables, fabric)));
    }

    /**
     * Decides which end of a cable is the upper one. Spines are listed before leaves, and a server is below every
     * switch.
     */
    private boolean isAbove(CableEndpoint one, CableEndpoint other) {
        return switches.contains(one.device())
                && (!switches.contains(other.device())
                        || planned.switches.indexOf(one.device()) <= planned.switches.indexOf(other.device()));
    }

    private boolean isOurs(ObservedCable seen) {
        return switches.contains(seen.one().device())
                && !MANAGEMENT.matcher(seen.one().port()).matches()
                && (seesServers || switches.contains(seen.other().device()));
    }

    private void sort(ObservedCable seen) {
        CableEndpoint far = seen.other();
        Cable wanted = planned.at(seen.one()).orElse(null);
        heard.add(far.device());
        if (wanted != null && wanted.lower().equals(far)) {
            confirmed.add(wanted);
        } else if (wanted != null
                && wanted.toServer()
                && planned.at(far).isEmpty()
                && mayBe(far.device(), wanted.lower().device())) {
            unverified.add(wanted);
        } else {
            ObservedCable stray = new ObservedCable(seen.one(), planned.at(far).isPresent() ? far : guessPort(seen));
            strays.put(new HashSet<>(List.of(stray.one(), stray.other())), stray);
        }
    }

    /**
     * Whether a discovered name could belong to this server. A tenant may give its server any name, and a ramdisk has
     * no name.
     */
    private boolean mayBe(String name, String server) {
        return name.equals(server) || (!planned.knows(name) && (isRented(server) || name.matches("|localhost.*")));
    }

    private boolean isRented(String server) {
        return nodes.containsKey(server) && nodes.get(server).holder() != null;
    }

    /**
     * Guesses the server's port when it is reported under a name that the plan does not have. If the server has exactly
     * one planned cable to this leaf, it is taken to be that cable's port.
     */
    private CableEndpoint guessPort(ObservedCable seen) {
        List<Cable> here = planned.of(seen.other().device()).stream()
                .filter(cable -> cable.upper().device().equals(seen.one().device()))
                .toList();
        return here.size() == 1 && !confirmed.contains(here.get(0))
                ? here.get(0).lower()
                : seen.other();
    }

    private void explain(ObservedCable stray) {
        Cable ofPort = planned.at(stray.one()).orElse(null);
        Cable ofFarEnd = planned.at(stray.other()).orElse(null);
        if (ofPort != null && ofPort.toServer()) {
            miscabled.add(ofPort.lower().device());
        }
        // A tenant controls the name that its server announces, so that must not take another node out of service.
        if (ofPort == null || !isRented(ofPort.lower().device())) {
            miscabled.add(stray.other().device());
        }
        if (ofFarEnd != null && ofFarEnd.rail() != null && railOf(stray.one()) != railOf(ofFarEnd.upper())) {
            explained.add(ofFarEnd);
            add(
                    Code.WRONG_RAIL,
                    "%s belongs on rail %d, at %s, and is on %s"
                            .formatted(stray.other(), ofFarEnd.rail(), ofFarEnd.upper(), stray.one()),
                    List.of(ofFarEnd),
                    List.of(stray));
            return;
        }
        ObservedCable partner = ofPort == null || ofFarEnd == null
                ? null
                : strays.get(new HashSet<>(List.of(otherEnd(ofPort, stray.one()), otherEnd(ofFarEnd, stray.other()))));
        if (ofPort == null || ofFarEnd == null || partner == null) {
            add(
                    Code.UNEXPECTED,
                    stray + " is not planned",
                    Stream.of(ofPort, ofFarEnd).filter(Objects::nonNull).toList(),
                    List.of(stray));
        } else if (explained.addAll(List.of(ofPort, ofFarEnd))) {
            add(
                    Code.SWAPPED,
                    "%s and %s should be %s and %s".formatted(stray, partner, ofPort, ofFarEnd),
                    List.of(ofPort, ofFarEnd),
                    List.of(stray, partner));
        }
    }

    private int railOf(CableEndpoint port) {
        int leaf =
                planned.switches.indexOf(port.device()) - plan.design().spines().count();
        return leaf < 0 ? -1 : leaf % requireNonNullElse(plan.design().leaves().perStripe(), 1);
    }

    private static CableEndpoint otherEnd(Cable cable, CableEndpoint end) {
        return cable.upper().equals(end) ? cable.lower() : cable.upper();
    }

    /**
     * Reports a planned cable that was not seen. A server that is switched off is silent on every port, so a server is
     * marked as miscabled only if it was seen on another port.
     */
    private void judgeUnseen(Cable cable) {
        if (confirmed.contains(cable) || unverified.contains(cable) || explained.contains(cable)) {
            return;
        }
        String lower = cable.lower().device();
        if (cable.toServer()
                ? !seesServers || !read.contains(cable.upper().device())
                : !read.containsAll(List.of(cable.upper().device(), lower))) {
            unverified.add(cable);
            return;
        }
        boolean silent = cable.toServer()
                && !heard.contains(lower)
                && planned.of(lower).stream().noneMatch(unverified::contains);
        add(
                Code.MISSING,
                cable + " is not seen" + (silent ? ", nor is any other cable of " + lower : ""),
                List.of(cable),
                List.of());
        if (cable.toServer() && heard.contains(lower)) {
            miscabled.add(lower);
        }
    }

    /**
     * Checks that the inventory agrees with the plan, because tenants' networks are configured on the ports that the
     * inventory names.
     */
    private void judgeInventory(String server, List<Cable> cables, Fabric fabric) {
        if (nodes.containsKey(server)) {
            List<CableEndpoint> listed = nodes.get(server).hardware().portsOn(fabric).stream()
                    .map(CableEndpoint::of)
                    .toList();
            if (!listed.equals(cables.stream().map(Cable::upper).toList())) {
                add(
                        Code.INVENTORY_DIFFERS,
                        "the inventory has %s on %s; fill it from the plan".formatted(server, listed),
                        cables,
                        List.of());
                miscabled.add(server);
            }
        }
    }

    private void add(Code code, String message, List<Cable> wanted, List<ObservedCable> found) {
        findings.add(new Fault(
                code,
                message,
                wanted.stream()
                        .map(cable -> new ObservedCable(cable.upper(), cable.lower()))
                        .toList(),
                found));
    }

    CablingReport report() {
        return new CablingReport(
                confirmed.size(),
                (int) unverified.stream()
                        .filter(cable -> !confirmed.contains(cable))
                        .count(),
                planned.switches.stream().filter(name -> !read.contains(name)).toList(),
                List.copyOf(findings),
                miscabled.stream().filter(nodes::containsKey).toList());
    }

    /**
     * The nodes that are confirmed as correctly cabled: they were seen under their own names on all their planned
     * ports.
     */
    Set<String> cleared() {
        return nodes.keySet().stream()
                .filter(name -> heard.contains(name) && !miscabled.contains(name))
                .filter(name -> planned.of(name).stream()
                        .allMatch(cable -> read.contains(cable.upper().device())))
                .collect(toSet());
    }
}
