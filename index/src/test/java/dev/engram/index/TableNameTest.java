package dev.engram.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.internal.facts.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableNameTest {
    private static final List<TableName> TABLES = List.of(
            new TableName("2025/sales.csv", 1, null),
            new TableName("2026/sales.csv", 1, null),
            new TableName("plans/budget.xlsx", 2, "Costs"),
            new TableName("plans/budget.xlsx", 1, "Income"),
            new TableName("prices.2025", 1, null));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2025/sales.csv      | [2025/sales.csv]
            2026/sales          | [2026/sales.csv]
            budget              | [plans/budget.xlsx, plans/budget.xlsx#2]
            budget.xlsx#1       | [plans/budget.xlsx]
            budget#costs        | [plans/budget.xlsx#2]
            budget.xlsx#Taxes   | []
            get.xlsx            | []
            prices.2026         | []
            """)
    void aNameMayLeaveOutFoldersAndTheExtensionButNothingElse(String name, String tables) {
        assertThat(TableName.choose(TABLES, table -> table, name)).hasToString(tables);
    }

    @Test
    void aNameThatFitsSeveralDocumentsListsThem() {
        assertThatThrownBy(() -> TableName.choose(TABLES, table -> table, "sales.csv"))
                .hasMessageContaining("2025/sales.csv, 2026/sales.csv");
    }
}
