package dev.weft.core.sync;

import static dev.weft.testing.FrontendQueue.withLease;
import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.testing.Acls;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import dev.weft.testing.VpcPerimeterClient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Checks that a bad request fails without harming the rest of its batch. The API would refuse these requests, so each
 * is written straight into the database while its reconciliation run is held back.
 */
class FailingAloneTest extends SandboxTest {
    /** An ACL whose destination lies outside its subnet, so that rendering it throws. */
    private static final String UNRENDERABLE =
            "[{'action': 'ALLOW', 'protocol': 'TCP', 'source': '0.0.0.0/0', 'destination': '192.0.2.0/24'}]";

    private final TestTenant neighbour = TestTenant.of(ANONYMOUS);
    private final AssuranceClient watch = AssuranceClient.of(ANONYMOUS);

    @Test
    void aStoredVpcOfHalfAMillionEntriesIsUndoneWhileTheRestOfItsBatchIsBuilt() {
        int vrfs = frontend().vrfs().size();
        String[] subnets =
                IntStream.range(0, 50).mapToObj(n -> Acls.subnet(n, "[]")).toArray(String[]::new);

        List<StartedOperation> batch = withLease(
                SANDBOX,
                () -> List.of(neighbour.createVpc(WEB), customer.createVpc(subnets), neighbour.createVpc(WEB)),
                made -> Acls.store(SANDBOX, made.get(1), "acl", Acls.of(200, "UDP")));

        assertThat(batch.get(1).reaches("FAILED").error()).contains("would take 500100 entries");

        for (StartedOperation built : List.of(batch.get(0), batch.get(2))) {
            assertThat(frontend().gatewaysOf(built.awaitsApproval().vrf())).containsExactly("10.0.1.1/24");
        }
        assertThat(frontend().vrfs()).hasSize(vrfs + 2);
        customer.delete(batch.get(1).vpcPath()).succeeds();
    }

    @Test
    void aRequestThatThrowsWhileItIsRenderedBlocksAloneAndItsTenantCanCancelIt() {
        StartedOperation vpc = customer.readyVpc(WEB);
        StartedOperation other = neighbour.readyVpc(WEB);

        List<StartedOperation> batch = withLease(
                SANDBOX,
                () -> List.of(
                        Acls.put(vpc, 0, "[]").accepted(),
                        Acls.put(other, 0, "[]").accepted()),
                made -> Acls.store(SANDBOX, vpc, "next_acl", UNRENDERABLE));

        batch.get(1).succeeds();
        assertThat(frontend().acl(other.vrf(), "10.0.1.1/24")).hasSize(2);
        assertThat(batch.get(0).reaches("BLOCKED").error()).contains("could not be processed");

        batch.get(0).cancel().reaches("CANCELLED");
        Acls.put(vpc, 0, "[]").accepted().succeeds();
    }

    @Test
    void aVpcThatCannotBeRenderedMakesOnlyItsOwnTenantsVerdictUnknownUntilItsAclIsReplaced() {
        StartedOperation vpc = customer.allocate(registeredNetwork("OPEN"));
        neighbour.readyVpc(WEB);
        Acls.store(SANDBOX, vpc, "acl", UNRENDERABLE);
        try {
            Reply evidence = watch.evidence(customer, "UNKNOWN");
            assertThat(evidence.json().path("unknown").toString()).contains("could not be compared with the fabric");
            assertThat(evidence.list("/violations")).isEmpty();
            watch.evidence(neighbour, "ISOLATED");
            assertThat(watch.sweep().toString()).doesNotContain(customer.name(), neighbour.name());
        } finally {
            Acls.put(vpc, 0, "[]").accepted().succeeds();
        }
        watch.evidence(customer, "ISOLATED");
    }

    @Test
    void firewallRulesThatCannotBeRenderedMakeOnlyTheirOwnTenantsVerdictUnknown() {
        StartedOperation vpc = customer.createVpc(WEB).approve();
        String foreignSubnet = neighbour.subnet();

        new VpcPerimeterClient(vpc).moveRules(SANDBOX, foreignSubnet);
        try {
            assertThat(watch.evidence(customer, "UNKNOWN")
                            .json()
                            .path("unknown")
                            .toString())
                    .contains("could not be compared with the firewall");
            watch.evidence(neighbour, "ISOLATED");
        } finally {
            new VpcPerimeterClient(vpc).moveRules(SANDBOX, vpc.subnetId(0));
        }
    }

    @Test
    void aFailureOfTheWholeBatchCostsTheDeviceFewCalls() {
        List<Integer> subjects = IntStream.range(0, 512).boxed().toList();
        List<Integer> failed = new ArrayList<>();
        AtomicInteger calls = new AtomicInteger();

        Bisection.runOnDevice(
                subjects,
                part -> {
                    calls.incrementAndGet();
                    throw new IllegalStateException("a reply that the driver cannot read");
                },
                (subject, failure) -> failed.add(subject));

        assertThat(failed).isEqualTo(subjects);
        assertThat(calls).hasValueLessThan(30);
    }

    @Test
    void manyBadSubjectsAtTheHeadOfABatchStillFailAlone() {
        assertThat(failuresAmong64(20, new IllegalStateException())).hasSize(20).allMatch(subject -> subject < 20);
        assertThat(failuresAmong64(63, new TooLarge("too large"))).hasSize(63).doesNotContain(63);
    }

    private static List<Integer> failuresAmong64(int bad, RuntimeException cause) {
        List<Integer> failed = new ArrayList<>();
        Bisection.runOnDevice(
                IntStream.range(0, 64).boxed().toList(),
                part -> {
                    if (part.get(0) < bad) {
                        throw cause;
                    }
                },
                (subject, failure) -> failed.add(subject));
        return failed;
    }

    @Test
    void anErrorAlsoFailsOnlyItsSubjectButAnUnavailableDeviceIsBlamedOnNoSubject() {
        List<Integer> done = new ArrayList<>();
        List<Integer> failed = new ArrayList<>();
        List<Integer> subjects = IntStream.range(0, 7).boxed().toList();

        Bisection.run(
                subjects,
                part -> {
                    if (part.contains(2) || part.contains(6)) {
                        throw new StackOverflowError();
                    }
                    done.addAll(part);
                },
                (subject, failure) -> failed.add(subject));
        assertThatThrownBy(() -> Bisection.run(
                        subjects,
                        part -> {
                            throw new DeviceUnavailable("down");
                        },
                        (subject, failure) -> failed.add(subject)))
                .isInstanceOf(DeviceUnavailable.class);

        assertThat(done).containsExactly(0, 1, 3, 4, 5);
        assertThat(failed).containsExactly(2, 6);
    }
}
