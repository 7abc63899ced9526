package dev.weft.workflow;

import dev.weft.core.operation.DryRunPlanner;
import dev.weft.core.operation.DryRunScope;
import dev.weft.core.operation.Operations;
import dev.weft.core.sync.Reconciler;
import dev.weft.service.perimeter.OpeningSteps;
import java.util.List;
import org.springframework.stereotype.Component;

/** Plans a dry run by walking the deployed models. The engine is not run, because it would lock the sync queue. */
@Component
record ModelDryRunPlanner(DeployedModels models, Operations operations, Reconciler reconciler, OpeningSteps openings)
        implements DryRunPlanner {
    @Override
    public List<PlannedStep> plan(DryRunScope scope) {
        return new ModelWalk(scope, models, operations, reconciler, openings).run();
    }
}
