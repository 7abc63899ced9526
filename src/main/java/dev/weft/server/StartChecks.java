package dev.weft.server;

import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SiteFinding;
import dev.weft.server.check.SiteCheck;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;

/**
 * Runs the checks that need no device. It does so before anything starts, and therefore before the database is
 * migrated.
 */
final class StartChecks implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final Logger LOG = LoggerFactory.getLogger(StartChecks.class);

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        List<SiteFinding> findings = SiteCheck.atStart(event.getEnvironment());
        findings.stream().filter(finding -> !finding.stopsStart()).forEach(finding -> LOG.warn("{}", finding));
        refuseAny(findings.stream().filter(SiteFinding::stopsStart).toList());
    }

    static void refuseAny(List<SiteFinding> findings) {
        if (!findings.isEmpty()) {
            throw new InvalidValue(findings.stream()
                    .map(SiteFinding::toString)
                    .collect(joining("\n", "its settings must be corrected.\n", "")));
        }
    }
}
