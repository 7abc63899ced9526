package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.core.sync.Progress;
import dev.weft.domain.ethernet.FabricContract;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.domain.ethernet.Filter;
import dev.weft.driver.apstra.RunningFilter.Packet;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Rule;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.apstra.ApstraSimulator;
import dev.weft.sandbox.sim.FabricSimulator;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApstraContractTest extends FabricContract {
    @Override
    protected Vendor vendor() {
        return Vendor.APSTRA;
    }

    @Override
    protected FabricDriver driverFor(FabricSimulator simulator) {
        return SimulatedApstra.driverAt(simulator.url());
    }

    private ApstraSimulator apstra() {
        return (ApstraSimulator) fabric;
    }

    /** Commits a person's staged edit and then undoes its effect, so that the blueprint ends as it began. */
    private void personCommits() {
        fabric.tamper("commit-by-hand");
        apstra().forgetDhcp("admin");
    }

    @Test
    void aPersonsStagedEditIsWaitedForByNameAndNeitherCommittedNorReverted() {
        fabric.tamper("stage-an-edit");
        long writes = fabric.report().writes();

        Progress progress = outcome(guarded(ACL));

        assertThat(fabric.report().writes()).isEqualTo(writes);
        assertThat(state().path("uncommittedBy").toString()).isEqualTo("[\"netops\"]");
        personCommits();
        assertThat(progress.toString()).contains("Later", "uncommitted changes of netops");
        settle(guarded(ACL));
    }

    @Test
    void anEditStagedInTheMiddleOfABatchStopsTheCommit() {
        long commits = fabric.report().deploys();
        fabric.watch(call -> {
            if (call.method().equals("POST") && call.path().endsWith("/virtual-networks")) {
                fabric.tamper("stage-an-edit");
            }
        });

        Progress progress = outcome(guarded(ACL));

        fabric.watch(call -> {});
        assertThat(fabric.report().deploys()).isEqualTo(commits);
        personCommits();
        assertThat(progress.toString()).contains("netops");
    }

    @Test
    void aLockIsWaitedForByNameAndAnExpiredTokenIsRenewed() {
        apstra().lock("netops");
        Progress progress = outcome(guarded(ACL));
        apstra().lock("");
        apstra().expireSessions();

        assertThat(progress.toString()).contains("locked by netops");
        settle(guarded(ACL));
    }

    @Test
    void aRuleFromOneHostIsInForce() {
        settle(guarded(new Filter.Entries(List.of(entry(Rule.Action.ALLOW, Cidr.of("10.0.1.7/32"), "22", false)))));

        RunningFilter filter = new RunningFilter(apstra().runningConfig("border2a"), "irb.101");
        assertThat(filter.passes(Packet.syn("10.0.1.7", "10.0.2.9", 22))).isTrue();
        assertThat(filter.passes(Packet.syn("10.0.1.8", "10.0.2.9", 22))).isFalse();
    }
}
