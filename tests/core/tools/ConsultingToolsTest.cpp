#include "tests/support/LoopFixture.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;

namespace {

ToolCall planCall()
{
    return call(u"ExitPlanMode"_s, json("{'plan': '# Quince\\n1. Peel'}"));
}

ToolCall questionCall(const QByteArray &options = "[{'label': 'A'}, {'label': 'B'}]")
{
    return call(u"AskUserQuestion"_s,
                json("{'questions': [{'question': 'Which?', 'options': " + options + "}]}"));
}

class ConsultingToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void aPlanThatIsSentBackChangesNothing()
    {
        ToolFixture fixture;
        fixture.setRules("{'defaultMode': 'plan', 'allow': ['Edit']}");
        fixture.begin({planCall(), writeCall(u"a"_s, u"x"_s)});
        fixture.decide({.requestId = fixture.nextQuestion().id, .note = u"Core it first"_s});

        const QList<ToolResult> results = fixture.finish();
        VERIFY_CONTAINS(results[0].text, u"Core it first"_s);
        VERIFY_CONTAINS(results[1].text, u"in plan mode nothing may be changed"_s);
        QVERIFY(!fixture.scratch.exists(u"a"_s));
    }

    void anApprovedPlanOutlivesACompaction()
    {
        LoopFixture fixture;
        fixture.setRules("{'defaultMode': 'plan'}");
        fixture.submit();
        const ToolCall plan = planCall();
        fixture.model.next().reply({{plan}});
        fixture.decide({fixture.nextQuestion().id, true});
        fixture.model.next().reply(u"Done."_s);
        fixture.end();

        fixture.loop->compact({}, fixture.config);
        fixture.model.next(QuerySource::Compact).reply(u"Summary."_s);
        fixture.end();
        fixture.submit();
        VERIFY_CONTAINS(fixture.sentText(), u"# Quince"_s);
    }

    void nobodyIsAskedWhereNobodyIsThere()
    {
        ToolFixture fixture;
        VERIFY_CONTAINS(fixture.run(planCall()).text, u"not in plan mode"_s);
        fixture.setRules("{'defaultMode': 'plan'}");
        fixture.policy.canAsk = false;
        VERIFY_CONTAINS(fixture.run(planCall()).text, u"Give the whole plan as your answer"_s);
        VERIFY_CONTAINS(fixture.run(questionCall()).text, u"Make the likeliest choice"_s);
        QVERIFY(fixture.eventsOf<ApprovalRequested>().isEmpty());
    }

    void aQuestionNeedsAChoiceAndEndsWithStop()
    {
        ToolFixture fixture;
        VERIFY_CONTAINS(fixture.run(questionCall("[{'label': 'A'}]")).text, u"must have 2 to 4 items"_s);
        fixture.begin({questionCall()});
        fixture.nextQuestion();
        fixture.executor().stop();
        VERIFY_CONTAINS(fixture.finish().first().text, u"stopped"_s);
    }
};

SYSTOLE_TEST(ConsultingToolsTest)

} // namespace

#include "ConsultingToolsTest.moc"
