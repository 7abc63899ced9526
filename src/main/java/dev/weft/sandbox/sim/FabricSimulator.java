package dev.weft.sandbox.sim;

import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.net.InvalidValue;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A simulated Ethernet fabric, with what a person can do to it whatever its vendor. */
public abstract class FabricSimulator extends Simulator {
    private final Set<String> broken = new HashSet<>();

    protected FabricSimulator(int port) throws IOException {
        super(port);
    }

    /** @param part a port, which takes its BGP session along; or empty for the switch */
    public final synchronized void setBroken(String leaf, String part, boolean isBroken) {
        if (isBroken) {
            broken.add(leaf + ":" + part);
        } else {
            broken.remove(leaf + ":" + part);
        }
    }

    protected final boolean isBroken(String leaf, String part) {
        return broken.contains(leaf + ":" + part);
    }

    /** Makes what is not there yet. */
    public abstract void preload(HandMade network);

    /** Deploys a VRF and its networks on the switches that lack them. */
    public abstract void spread(String vrf, List<String> switches);

    public abstract void relayDhcp(String network, String server);

    public abstract PortState port(String leaf, String name);

    /** Changes a VRF behind Weft's back, and says how. With a null it takes the first of Weft's making. */
    public abstract String tamper(String kind, @Nullable String vrf);

    @Override
    public String tamper(String kind) {
        return tamper(kind, null);
    }

    public static boolean isChosen(String name, @Nullable String vrf) {
        return vrf == null ? name.matches("w[vbs]-.*") : name.equals(vrf);
    }

    public static Refusal nothingToChange(String kind) {
        return kind.matches("stray-port|route-leak|drop-acl")
                ? new Refusal(Problem.WRONG_STATE, "kind", "no VPC on the fabric has what " + kind + " changes")
                : new Refusal(
                        Problem.INVALID_VALUE,
                        "kind",
                        InvalidValue.quote(kind) + " is not one of stray-port, route-leak, drop-acl");
    }
}
