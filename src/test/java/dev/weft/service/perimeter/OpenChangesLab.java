package dev.weft.service.perimeter;

import static dev.weft.testing.TestTenant.WEB;
import static dev.weft.testing.VpcPerimeterClient.inbound;
import static dev.weft.testing.VpcPerimeterClient.outbound;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.VpcPerimeterClient;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks how many tasks a tenant can have open with the firewall admins, and when a task is replaced. */
class OpenChangesLab extends SandboxTest {
    private static final String OFFICE = "198.51.100.0/24";

    private static Reply askForPort(VpcPerimeterClient edge, int port) {
        return edge.ask("'reason': 'Needed', 'add': [%s]", outbound("10.0.1.0/24", OFFICE, "" + port));
    }

    private void awaitTheComparisonOfItsTasks() {
        await().until(() -> count(
                        "approval WHERE tenant = ? AND state = 'PENDING' AND basis <> approval_basis(vpc_id, operation_id)",
                        customer.name())
                == 0);
    }

    @Test
    void openChangesAreCappedForAVpcAndForItsTenantAndARemovalIsStillAccepted() {
        List<StartedOperation> vpcs =
                Stream.generate(() -> customer.createVpc(WEB)).limit(4).toList();
        List<VpcPerimeterClient> edges = vpcs.stream()
                .map(StartedOperation::approve)
                .map(VpcPerimeterClient::new)
                .toList();
        VpcPerimeterClient first = edges.get(0);

        List<Reply> ofOneVpc = together(36, i -> askForPort(first, 1000 + i));
        List<Reply> ofTheOthers = together(72, i -> askForPort(edges.get(1 + i % 3), 1000 + i));

        assertThat(ofOneVpc)
                .filteredOn(reply -> reply.status() != 202)
                .hasSize(4)
                .allSatisfy(reply -> reply.refused(409, "LIMIT_EXCEEDED", "VPC", "the limit is 32"));
        assertThat(ofTheOthers)
                .filteredOn(reply -> reply.status() != 202)
                .hasSize(4)
                .allSatisfy(reply -> reply.refused(409, "LIMIT_EXCEEDED", "The tenant", "the limit is 100"));
        ofOneVpc.stream()
                .filter(reply -> reply.status() == 202)
                .findFirst()
                .orElseThrow()
                .accepted()
                .approve();
        awaitTheComparisonOfItsTasks();
        assertThat(count("approval WHERE tenant = ? AND state = 'WITHDRAWN'", customer.name()))
                .isZero();
        askForPort(first, 25).accepted();
        askForPort(first, 26).refused(409, "LIMIT_EXCEEDED");
        first.remove(first.ruleIds().get(first.statuses().lastIndexOf("IN_FORCE")))
                .awaitsApproval();
        // Other tests expect to find their tasks on the first page of a list.
        together(4, i -> customer.delete(vpcs.get(i).vpcPath()).awaitsApproval());
    }

    @Test
    void anotherChangeReplacesATaskOnlyIfItsSheetOrItsDownloadedTableIsNoLongerTrue() {
        VpcPerimeterClient edge = new VpcPerimeterClient(customer.createVpc(WEB).approve());
        String address = edge.nat("10.0.1.5");
        List<StartedOperation> changes = Stream.of("80", "443", "8080")
                .map(port -> edge.add(inbound(OFFICE, address, port)))
                .toList();
        List<String> before =
                changes.stream().map(StartedOperation::decisionPath).toList();
        edge.fileOf(changes.get(0), "csv");
        edge.fileOf(changes.get(2), "nft");

        edge.add(inbound(OFFICE, address, "400-500")).approve();

        awaitTheComparisonOfItsTasks();
        assertThat(changes.stream().map(StartedOperation::decisionPath).map(before::contains))
                .containsExactly(true, false, false);
        FIREWALL_ADMIN.post(before.get(0), "{'approved': true}").expect(200);
    }
}
