package dev.weft.core.driver;

import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.List;

/** Implemented by the settings of a driver that cannot work with every site file. It is checked before each start. */
public interface SiteRequirements {

    List<SiteFinding> check(Site site);
}
