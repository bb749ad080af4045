package dev.tieout.documents.internal.words;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The English of reports, by what each word does to a figure's meaning. */
public final class WordLists {
    /** A pattern for the first three letters of any month. */
    public static final String MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";

    public static final Set<String> RISES = words("""
            up rose rise rises risen rising grew grow grows grown growing growth increase increased increases increasing
            climbed climbing gained gain jumped jump surged soared expanded expansion widened advanced higher more greater
            above over ahead exceeded exceeding exceeds topped uplift added accelerated overspend
            climbs jumps leapt rocketed rebounded recovered surpassed uptick overrun overshot overshoot climb exceed
            expanding""");
    public static final Set<String> FALLS = words("""
            down fell fall falls fallen falling decline declined declines declining decrease decreased decreases
            decreasing drop dropped dropping dipped dip slipped slid shrank shrunk contracted contraction narrowed eased
            reduced reduction cut lower less fewer below under behind short shortfall trailed lagged softened
            underspend drops sank plunged tumbled slumped compressed compression undershot shrinking dips slips
            backwards slipping trailing trails lagging lags""");
    public static final Set<String> IMPROVES = words(
            "improved improving improvement better favourable favorable fav beat beats beating outperformed strengthened");
    public static final Set<String> WORSENS = words(
            "weakened worsened worse deteriorated deterioration adverse unfavourable unfavorable unfav adv missed misses missing miss");

    /** What stands before the thing that a figure is compared with. */
    public static final Set<String> VERSUS = words("vs v versus against compared compares than relative");

    public static final Set<String> VARIANCE =
            words("variance variances var change changes chg movement difference diff delta δ ∆");
    public static final Set<String> AGAINST_A_PLAN = words("""
            variance variances var favourable favorable fav adverse unfavourable unfavorable unfav adv beat missed ahead
            behind short shortfall""");
    public static final Set<String> BRIDGE = words("bridge walk waterfall");
    public static final Set<String> TOTAL = words("total totals subtotal sub sum");
    public static final Set<String> WHOLE = words("group consolidated overall grand all combined worldwide");
    public static final Set<String> SHARE = words("share mix proportion split contribution");
    public static final Set<String> ABOUT =
            words("about around approximately approx roughly nearly almost some circa c ~ ≈");

    /** Words under which a figure is not the metric's own, whatever else is said. */
    public static final Set<String> RESTRICTING = words("""
            excluding excl ex exclude excludes except without outside before adjusted adj adjusting adjustments underlying
            organic organically normalised normalized proforma forma constant like non not no never annualised annualized
            run deferred accrued recurring new lost largest biggest smallest top per each cumulative average avg median peak
            only other others rest remaining else elsewhere incremental additional extra between local restated
            saving savings range ranged ranging cap limit ceiling minimum maximum threshold""");

    public static final Set<String> EXPECTING = words("""
            expect expects expected expecting expectation expectations anticipate anticipates anticipated will would should
            could might aim aims aiming intend intends hope project projected projection projections guidance outlook
            targeting forecasting estimate estimated goal goals next likely if track
            targets forecasts projections objectives priorities ambition ambitions may must need needs want wants guiding
            guided seek seeks needed required promised capped achievable""");

    public static final Set<String> VERBS = words("""
            was were is are be been being has have had having came come comes coming stood stand stands standing reached
            reach reaches reaching totalled totaled totalling totaling amounted amounts ended end ends ending closed close
            closes finished landed hit delivered delivering generated generating produced contributed contributing
            contributes accounted accounting represented representing represents made making earned booked recorded
            reported posted achieved brought bringing brings took taking remained remains remaining held holds hold stayed ran
            saw giving gave leaving left resulting resulted yielding yielded equal equals equalled equivalent spent
            incurred employed employ employs sat sits settled moved edged ticked went led followed exited recognised
            recognized showed shows comprise comprised comprises comprising numbered split represent contribute amounting
            costing charged did does do got work works worked hits hitting delivers generates sitting running runs
            finishing finish continues continue keeps kept slowed built peaked leads see seen
            sold provided provides tops lands go goes put puts takes take holding keeping assumed managed arose related relates relating equate equates equated
            correspond corresponds corresponded translates translated implies implied
            tracking leaves swung swings turned gives landing produces makes yields earns""");

    /** Words that say nothing about which figure is meant. */
    public static final Set<String> FILLER = words("""
            a an the of in for at on by to from as and or with our we us its it this that these those their they which s
            there out during across within into so also now then again still just further meanwhile however while
            actual actuals act result results figure figures amount value values number numbers count balance balances
            closing period level company business respectively together alone record strong solid healthy robust modest
            slight slightly sharply strongly marginally broadly flat unchanged steady stable well quarterly monthly
            already unaudited audited reported final headline key , ; - − : / ( ) • · ▪ ◦ ● * + = | † ‡""");

    /** Words that name a table or a column, and no kind of figure. */
    public static final Set<String> HEADING = words("""
            summary analysis breakdown trend trends overview detail details table chart series performance highlights
            report review update statement statements financial financials management board pack kpi kpis metric metrics
            measure item items line description name sheet appendix spotlight focus deep dive snapshot commentary scorecard dashboard
            departmental regional less plus add ytd unit units""");

    /** Each country, as a locale of its region alone. */
    public static final List<Locale> COUNTRIES = Stream.of(Locale.getISOCountries())
            .map(code -> new Locale.Builder().setRegion(code).build())
            .toList();

    private WordLists() {}

    public static Set<String> words(String text) {
        return Set.copyOf(List.of(text.strip().split("\\s+")));
    }

    /** 1 for a word that says "more", -1 for "less", 2 for "better", -2 for "worse", and else 0. */
    public static int direction(Token token) {
        if (token.in(RISES) || token.in(FALLS)) {
            return token.in(RISES) ? 1 : -1;
        }
        return token.in(IMPROVES) ? 2 : token.in(WORSENS) ? -2 : 0;
    }
}
