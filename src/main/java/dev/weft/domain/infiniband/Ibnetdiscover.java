package dev.weft.domain.infiniband;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.InvalidValue;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the output of {@code ibnetdiscover} into a topology. */
final class Ibnetdiscover {
    private static final String ID = "\"([SHR])-(\\p{XDigit}{16})\"";
    private static final String EXTERNAL = "(?:\\[ext [0-9]+])?";
    private static final Pattern DEVICE =
            Pattern.compile("(?:Switch|Ca|Rt)\\s+[0-9]+\\s+" + ID + "\\s*(?:#\\s*\"(.*)\")?.*");
    private static final Pattern START_OF_DEVICE = Pattern.compile("(Switch|Ca|Rt)\\s+[0-9]");
    private static final Pattern PORT = Pattern.compile(
            "\\[([0-9]{1,3})]" + EXTERNAL + "(?:\\((\\p{XDigit}{1,16})\\))?\\s*" + ID + "\\[([0-9]{1,3})].*");
    private static final Pattern MANAGED_NAME = Pattern.compile("MF0;([^:]+):.*");

    private final Map<Guid, Topology.Switch> switches = new LinkedHashMap<>();
    private final Map<Guid, Topology.HostPort> hostPorts = new LinkedHashMap<>();
    private final Set<Topology.Trunk> trunks = new LinkedHashSet<>();
    private final Set<Guid> described = new HashSet<>();
    private final Map<Guid, Integer> firstMention = new LinkedHashMap<>();
    private @Nullable MatchResult device;

    private Ibnetdiscover() {}

    static Topology read(String text) {
        Ibnetdiscover reader = new Ibnetdiscover();
        Iterator<String> lines = text.lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            try {
                reader.read(lines.next().strip(), number);
            } catch (InvalidValue invalid) {
                throw refusal(number, String.valueOf(invalid.getMessage()));
            }
        }
        if (reader.switches.isEmpty()) {
            throw new Refusal(
                    Problem.INVALID_VALUE, "The file has no Switch record; send the output of ibnetdiscover as it is");
        }
        reader.firstMention.forEach((guid, line) -> {
            if (!reader.described.contains(guid)) {
                throw refusal(
                        line,
                        "this cable leads to " + guid + ", which has no record; the file may have been cut short");
            }
        });
        return new Topology(
                List.copyOf(reader.switches.values()),
                List.copyOf(reader.hostPorts.values()),
                List.copyOf(reader.trunks));
    }

    /** Parses a device or port line. All other lines are comments, attributes, or warnings captured with the output. */
    private void read(String line, int number) {
        if (START_OF_DEVICE.matcher(line).lookingAt()) {
            device = match(DEVICE, line);
            Guid guid = Guid.of(device.group(2));
            described.add(guid);
            if (device.group(1).equals("S")) {
                String description = requireNonNullElse(device.group(3), guid.toString());
                switches.put(
                        guid,
                        new Topology.Switch(
                                guid, MANAGED_NAME.matcher(description).replaceFirst("$1")));
            }
        } else if (line.startsWith("[")) {
            if (device == null) {
                throw new InvalidValue("a port comes before any Switch or Ca record");
            }
            cable(device, match(PORT, line), number);
        }
    }

    private void cable(MatchResult from, MatchResult port, int number) {
        Guid near = Guid.of(from.group(2));
        Topology.End far = new Topology.End(Guid.of(port.group(4)), Integer.parseInt(port.group(5)));
        String description = requireNonNullElse(from.group(3), "");
        firstMention.putIfAbsent(far.device(), number);
        switch (from.group(1) + port.group(3)) {
            case "SS" ->
                trunks.add(Topology.Trunk.between(new Topology.End(near, Integer.parseInt(port.group(1))), far));
            case "HS" -> {
                Guid guid = port.group(2) == null ? near : Guid.of("0x" + port.group(2));
                if (!description.equals(Topology.AGGREGATION_NODE)) {
                    hostPorts.put(guid, new Topology.HostPort(guid, near, description, far));
                }
            }
            default -> {
                // A host's cable is taken from its own record, and routers are not part of the tree.
            }
        }
    }

    private static MatchResult match(Pattern pattern, String line) {
        Matcher matcher = pattern.matcher(line);
        if (!matcher.matches()) {
            throw new InvalidValue(InvalidValue.quote(line) + " is not as ibnetdiscover prints it");
        }
        return matcher.toMatchResult();
    }

    private static Refusal refusal(int line, String message) {
        return Refusal.ofRows(List.of(new Refusal.RowError(line, "ibnetdiscover", message)));
    }
}
