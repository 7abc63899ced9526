package dev.weft;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses WEFT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.weft");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.weft.(*)..").should().beFreeOfCycles().check(WEFT);
        slices().matching("dev.weft.(**)").should().beFreeOfCycles().check(WEFT);
    }

    @ParameterizedTest
    @CsvSource({
        "org.camunda.., dev.weft.workflow",
        "dev.weft.driver.ndfc, dev.weft.driver.ndfc",
        "dev.weft.driver.ufm, dev.weft.driver.ufm",
        "dev.weft.driver.ironic, dev.weft.driver.ironic",
        "dev.weft.driver.dms, dev.weft.driver.dms",
        "dev.weft.driver.f5, dev.weft.driver.f5",
        "dev.weft.driver.nvue, dev.weft.driver.nvue",
        "dev.weft.driver.apstra, dev.weft.driver.apstra"
    })
    void theEngineAndEachVendorStayInOnePackage(String fenced, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage(home)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(fenced)
                .check(WEFT);
    }

    @Test
    void onlyTheCommandKnowsTheSandbox() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.weft", "dev.weft.sandbox..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.weft.sandbox..")
                .check(WEFT);
    }

    @Test
    void valuesUseNoFramework() {
        noClasses()
                .that()
                .resideInAPackage("dev.weft.platform.net")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("dev.weft.platform.net", "java..", "org.jspecify..")
                .check(WEFT);
    }
}
