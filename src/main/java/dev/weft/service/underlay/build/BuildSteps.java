package dev.weft.service.underlay.build;

import static java.util.Objects.requireNonNullElse;

import dev.weft.core.operation.Decision;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.operation.OperatorTaskHandler;
import dev.weft.core.operation.OperatorTaskHandler.Briefing;
import dev.weft.core.sync.SyncCommand;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Caller;
import dev.weft.service.underlay.Plans;
import dev.weft.service.underlay.build.Deployment.Stage;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The steps and the task of the flow that builds an underlay. */
@Service
@Transactional
public class BuildSteps implements OperatorTaskHandler {
    private final Deployments deployments;
    private final Plans plans;
    private final UnderlaySettings settings;
    private final AuditTrail audit;

    BuildSteps(Deployments deployments, Plans plans, UnderlaySettings settings, AuditTrail audit) {
        this.deployments = deployments;
        this.plans = plans;
        this.settings = settings;
        this.audit = audit;
    }

    public SyncCommand compare(UUID id) {
        return new SyncCommand(DeploymentTarget.NAME, id, false);
    }

    public boolean hasNextWave(UUID id) {
        return deployments.hasWave(id, deployments.get(id).wave() + 1);
    }

    public boolean isApproved(UUID id) {
        return deployments.get(id).stage() == Stage.APPROVED;
    }

    public SyncCommand applyWave(UUID id) {
        deployments.advance(id, Stage.APPLYING, deployments.get(id).wave() + 1);
        return new SyncCommand(DeploymentTarget.NAME, id, false);
    }

    public SyncCommand checkSessions(UUID id) {
        deployments.advance(id, Stage.CHECKING, deployments.get(id).wave());
        return new SyncCommand(DeploymentTarget.NAME, id, false).within(settings.bgpTimeout());
    }

    public void recordWave(UUID id) {
        deployments.markBuilt(id, deployments.get(id).wave());
    }

    /** The rollback counts as a removal, so that an earlier write that timed out cannot take effect after it. */
    public SyncCommand rollBack(UUID id) {
        deployments.advance(id, Stage.ROLLING_BACK, deployments.get(id).wave());
        return new SyncCommand(DeploymentTarget.NAME, id, true);
    }

    @EventListener
    void close(Operations.FlowEnded ended) {
        if (ended.operation().kind() == kind()) {
            Deployment deployment = deployments.get(ended.operation().resourceId());
            boolean succeeded = ended.operation().state() == Operation.State.SUCCEEDED;
            Stage last =
                    switch (deployment.stage()) {
                        case COMPARING -> succeeded ? Stage.UNCHANGED : Stage.ABANDONED;
                        case CHECKING -> succeeded ? Stage.BUILT : Stage.ABANDONED;
                        case ROLLING_BACK -> Stage.ROLLED_BACK;
                        case REJECTED -> Stage.REJECTED;
                        default -> Stage.ABANDONED;
                    };
            deployments.advance(deployment.id(), last, deployment.wave());
        }
    }

    @Override
    public Operation.Kind kind() {
        return Operation.Kind.DEPLOY_UNDERLAY;
    }

    @Override
    public Briefing taskOpened(Operation operation, String taskId) {
        Deployment deployment = deployments.get(operation.resourceId());
        deployments.ask(deployment.id(), taskId);
        List<SwitchChange> changes = deployments.changesOf(deployment.id()).stream()
                .filter(change -> change.wave() > 0)
                .toList();
        return new Briefing(
                "Approve the underlay %s on %d switches"
                        .formatted(plans.get(deployment.planId()).name(), changes.size()),
                Stream.of(
                                Stream.of("Tenants' traffic is interrupted: switches are renumbered")
                                        .filter(line -> Waves.renumbers(changes)),
                                deployment.notes().stream(),
                                changes.stream().map(SwitchChange::summary))
                        .flatMap(lines -> lines)
                        .toList(),
                "/underlay/deployments/" + deployment.id() + "/difference.txt");
    }

    @Override
    public void taskCompleted(Operation operation, Caller caller, Decision decision) {
        if (decision.approved() && caller.isBehind(operation.requester())) {
            throw new Refusal(Problem.SELF_APPROVAL, "You asked for this deployment, so somebody else must approve it");
        }
        deployments.decide(operation.resourceId(), caller.actor().subject(), decision);
        audit.done(
                caller.actor(),
                decision.approved() ? "underlay.approve" : "underlay.reject",
                operation.auditSubject(),
                requireNonNullElse(decision.comment(), ""));
    }
}
