package dev.tieout.documents.internal.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("quick")
class ResemblanceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Doctor comp | doctor_compensation | ABBREVIATED
            Adj. EBITDA | adjusted_ebitda | ABBREVIATED
            Billable hrs | billable_hours | ABBREVIATED
            Mktg | Marketing | ABBREVIATED
            Utilization | utilisation | ABBREVIATED
            Direct labor | direct_labour | ABBREVIATED
            UPT | units_per_transaction | ABBREVIATED
            D&A | depreciation_and_amortisation | ABBREVIATED
            DSO | days_sales_outstanding | ABBREVIATED
            Average daily rate | ADR | ABBREVIATED
            Revenue / visit | revenue_per_visit | ABBREVIATED
            HE fees | higher_education_fees | ABBREVIATED
            SG | Singapore | ABBREVIATED
            DEU | Germany | ABBREVIATED
            ID | India | NONE
            Belgian | Belgium | ABBREVIATED
            Income | total_income | BUT_FOR_ITS_KIND
            KZN | KwaZulu-Natal | PART
            SMB | Small business | PART
            SMB | Mid-market | NONE
            Floor plan interest | floorplan_interest | ABBREVIATED
            Pre-tax income | pretax_income | ABBREVIATED
            Occupancy | occupancy_costs | BUT_FOR_ITS_KIND
            Subcontractor costs | subcontractors | BUT_FOR_ITS_KIND
            Average revenue per visit | revenue_per_visit | BUT_FOR_ITS_KIND
            Visits | patient_visits | PART
            Acme Suzhou | Acme Machinery (Suzhou) Co. Ltd. | PART
            Visits | revenue_per_visit | NONE
            Rent | recruitment | NONE
            BC | backlog | NONE
            Costs | occupancy_costs | NONE
            Asia revenue | revenue | NONE
            Store 1 | Store 12 | NONE
            """)
    void ofALabelToAName(String label, String name, Resemblance expected) {
        assertThat(Resemblance.of(Resemblance.words(label), Resemblance.words(name)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EBITDA | adjusted_ebitda | true
            Amortisation | depreciation_and_amortisation | true
            D&A | depreciation_and_amortisation | false
            Debt | net_debt | true
            Income | other_income | true
            Adj. EBITDA | adjusted_ebitda | false
            NWC | net_working_capital | false
            Visits | patient_visits | false
            """)
    void someWordsCannotBeLeftOut(String label, String name, boolean loses) {
        assertThat(Resemblance.losesMeaning(Resemblance.words(label), name)).isEqualTo(loses);
    }
}
