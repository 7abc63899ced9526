package dev.weft.fabric.apstra;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceJson;
import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.fabric.PolicyNames;
import dev.weft.fabric.Routing;
import dev.weft.fabric.SwitchName;
import dev.weft.net.Cidr;
import dev.weft.net.L3Vni;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A zone's imports on one leaf, as a configlet of Junos commands. A zone's own import targets would take in all of the
 * peer's routes, its default among them.
 *
 * <p>Unconfirmed: the commands beside those that Apstra renders, and a condition on a switch's label.
 */
record Configlet(Vrf zone, SwitchName leaf) {
    private PolicyNames names() {
        return new PolicyNames(zone.vlan());
    }

    String label() {
        return names().prefix() + leaf;
    }

    ObjectNode write(List<Routing.Import> imports) {
        ObjectNode body = DeviceJson.object().put("label", label()).put("condition", "label in [\"" + leaf + "\"]");
        ObjectNode configlet = body.putObject("configlet").put("display_name", label());
        configlet.putArray("ref_archs").add("two_stage_l3clos");
        configlet
                .putArray("generators")
                .addObject()
                .put("config_style", "junos")
                .put("section", "set_based_system")
                .put("template_text", commands(imports))
                .put("negation_template_text", "")
                .put("filename", "");
        return body;
    }

    /** An import policy replaces the one that the zone's target implies, so it names that too. */
    private String commands(List<Routing.Import> imports) {
        List<String> lines = new ArrayList<>(accept(names().own(), zone.vni(), List.of()));
        for (Routing.Import peer : imports) {
            lines.addAll(accept(names().from(peer.vrf()), peer.vni(), peer.prefixes()));
            lines.add("set routing-instances " + peer.vrf() + " routing-options auto-export");
        }
        lines.add(term("rest") + " then reject");
        lines.add("set routing-instances " + zone.vrf() + " vrf-import " + names().imports());
        lines.add("set routing-instances " + zone.vrf() + " routing-options auto-export");
        return String.join("\n", lines);
    }

    private List<String> accept(String name, L3Vni vni, List<Cidr> prefixes) {
        List<String> lines = new ArrayList<>();
        lines.add("set policy-options community " + name + " members target:" + vni + ":1");
        lines.add(term(name) + " from community " + name);
        prefixes.forEach(prefix -> lines.add(term(name) + " from route-filter " + prefix + " orlonger"));
        lines.add(term(name) + " then accept");
        return lines;
    }

    private String term(String name) {
        return "set policy-options policy-statement " + names().imports() + " term " + name;
    }

    /** Empty unless it is exactly what {@link #write} gives. */
    Optional<List<Routing.Import>> read(JsonNode held) {
        String text = held.at("/configlet/generators/0/template_text").asText();
        try {
            List<Routing.Import> imports = Pattern.compile(
                            "community " + names().from("(\\S+)") + " members target:([0-9]+):1")
                    .matcher(text)
                    .results()
                    .map(peer -> new Routing.Import(
                            peer.group(1),
                            new L3Vni(Integer.parseInt(peer.group(2))),
                            Pattern.compile(Pattern.quote(term(names().from(peer.group(1))))
                                            + " from route-filter (\\S+)")
                                    .matcher(text)
                                    .results()
                                    .map(filter -> Cidr.of(filter.group(1)))
                                    .toList()))
                    .toList();
            boolean same = commands(imports).equals(text.strip())
                    && held.at("/configlet/generators").size() == 1
                    && held.path("condition").equals(write(imports).get("condition"));
            return Optional.of(imports)
                    .filter(it -> same
                            && it.stream().noneMatch(peer -> peer.prefixes().isEmpty()));
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }
}
