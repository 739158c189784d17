#include "tests/support/LoopBench.h"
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
        ToolBench bench;
        bench.setRules("{'defaultMode': 'plan', 'allow': ['Edit']}");
        bench.begin({planCall(), writeCall(u"a"_s, u"x"_s)});
        bench.executor().decide({.requestId = bench.nextQuestion().id, .note = u"Core it first"_s});

        const QList<ToolResult> results = bench.finish();
        VERIFY_CONTAINS(results[0].text, u"Core it first"_s);
        VERIFY_CONTAINS(results[1].text, u"in plan mode nothing may be changed"_s);
        QVERIFY(!bench.scratch.exists(u"a"_s));
    }

    void anApprovedPlanOutlivesACompaction()
    {
        LoopBench bench;
        bench.setRules("{'defaultMode': 'plan'}");
        bench.submit();
        const ToolCall plan = planCall();
        bench.model.next().reply({{plan}});
        waitUntil([&bench] { return !bench.reported<ApprovalRequested>().isEmpty(); });
        QVERIFY(bench.loop->decide({plan.id, true}));
        bench.model.next().reply(u"Done."_s);
        bench.end();

        bench.loop->compact({}, bench.config);
        bench.model.next(QuerySource::Compact).reply(u"Summary."_s);
        bench.end();
        bench.submit();
        VERIFY_CONTAINS(bench.sentText(), u"# Quince"_s);
    }

    void nobodyIsAskedWhereNobodyIsThere()
    {
        ToolBench bench;
        VERIFY_CONTAINS(bench.run(planCall()).text, u"not in plan mode"_s);
        bench.setRules("{'defaultMode': 'plan'}");
        bench.policy.canAsk = false;
        VERIFY_CONTAINS(bench.run(planCall()).text, u"Give the whole plan as your answer"_s);
        VERIFY_CONTAINS(bench.run(questionCall()).text, u"Make the likeliest choice"_s);
        QVERIFY(bench.eventsOf<ApprovalRequested>().isEmpty());
    }

    void aQuestionNeedsAChoiceAndEndsWithStop()
    {
        ToolBench bench;
        VERIFY_CONTAINS(bench.run(questionCall("[{'label': 'A'}]")).text, u"must have 2 to 4 items"_s);
        bench.begin({questionCall()});
        bench.nextQuestion();
        bench.executor().stop();
        VERIFY_CONTAINS(bench.finish().first().text, u"stopped"_s);
    }
};

SYSTOLE_TEST(ConsultingToolsTest)

} // namespace

#include "ConsultingToolsTest.moc"
