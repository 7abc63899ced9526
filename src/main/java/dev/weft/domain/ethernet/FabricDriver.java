package dev.weft.domain.ethernet;

import dev.weft.core.inventory.Fabric;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Translates between the neutral model and one vendor. It decides nothing. */
public interface FabricDriver {

    default Fabric fabric() {
        return Fabric.FRONTEND;
    }

    /** False without a controller: a VRF or a segment then exists only where it is placed, and each switch defines it. */
    default boolean keepsDefinitions() {
        return true;
    }

    Capabilities capabilities();

    AclTable aclTable();

    /** Finishes what an earlier batch left half done. Called when a read shows a STAGED hold. */
    default void resume(Fence fence) {}

    /**
     * Reads what the fabric holds within the scope. An object that is not listed is absent.
     *
     * @throws DeviceUnavailable when a part could not be read that no hold accounts for
     */
    List<ObservedObject> observe(ReadScope scope);

    /** The same for every VRF, whoever made it, besides what the scope names. */
    default List<ObservedObject> observeAll(ReadScope scope) {
        return observe(scope.withVrfs(vrfs()));
    }

    /**
     * As much as the vendor shows of what is up and down.
     *
     * @throws DeviceUnavailable when nothing can be read, which says more of the way there than of the switches
     */
    default List<OperStatus> operStatuses() {
        return List.of();
    }

    /** None where a controller owns the underlay. */
    default Optional<UnderlayDriver> underlay() {
        return Optional.empty();
    }

    /** The cables, as LLDP has shown them. */
    default CableSurvey survey() {
        return new CableSurvey(List.of(), Set.of(), false);
    }

    /** A fresh look, for {@code weft check} and for imports. */
    FabricPreflight preflight();

    /** The name of every VRF, whoever made it. A switch that cannot be read is left out. */
    Set<String> vrfs();

    /**
     * Sends the changes and starts their rollout, without waiting for it. Sending a change twice does no harm.
     *
     * @return the objects that the fabric turned down; the others went ahead
     * @throws DeviceUnavailable when it is unknown how far the changes got
     */
    List<Rejection> apply(List<Change> changes, Fence fence);
}
