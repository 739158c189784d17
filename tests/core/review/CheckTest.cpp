#include "core/review/TestCommand.h"
#include "tests/core/review/ReviewFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests the check of a review's selection.
class CheckTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }

    void itSeesExactlyTheSelectionAndChangesNothing()
    {
        ReviewFixture fixture(u"mkdir -p old/deep; echo o > old/deep/o"_s);
        fixture.draft(
            u"sed -i 's/1/one/; s/5/five/; s/9/nine/' a.txt; rm -r old; mkdir new; echo n > new/n; echo r > rejected"_s);
        Answer selection = fixture.selection({{true, false, true}, {true}, {true}, {false}});
        selection.rewrites = {{0, 2, {"NINE\n"}}};
        const CheckResult result =
            fixture
                .ask(
                    request::RunCheck{selection, u"cat a.txt; ls -d *; rm a.txt; touch built; false | cat"_s})
                .value();
        QCOMPARE(result.output.simplified(), u"one 2 3 4 5 6 7 8 NINE a.txt new"_s);
        QCOMPARE(result.exitCode, 1);
        VERIFY_CONTAINS(
            result.report,
            u"- left out: a.txt:5\n- rewritten by the user: a.txt:9. Keep their lines, which are:\n```\nNINE\n```\n- left out: rejected:1"_s);
        QCOMPARE(fixture.scratch.shell(u"git status --short"_s), u"?? old/\n"_s);
        QCOMPARE(fixture.review().changes.size(), 4);
    }

    void itRunsInTheSandboxAndWritesNothingOutsideTheProject()
    {
        ReviewFixture fixture(u"echo TOKEN=secret-value > .env"_s, "{}");
        fixture.server.say({{writeCall(fixture.scratch.path(u"../outside/far"_s), u"x"_s)},
                            {writeCall(u"near"_s, u"near\n"_s)}});
        fixture.submit();
        fixture.question = fixture.next<ApprovalRequested>().request;
        const QString output =
            fixture
                .ask(request::RunCheck{fixture.selection(),
                                       u"cat near .env; touch ../outside/made .git/made"_s})
                ->output;
        QVERIFY2(output.contains(u"near\nTOKEN") && !output.contains(u"secret-value"), qPrintable(output));
        for (const QString &name : {u"near"_s, u"../outside/far"_s, u"../outside/made"_s, u".git/made"_s})
            QVERIFY2(!fixture.scratch.exists(name), qPrintable(name));
    }

    void itReportsItsOutputAndCanBeStopped()
    {
        ReviewFixture fixture;
        fixture.draft(u"echo b > b"_s);
        const auto check =
            fixture.session->send(request::RunCheck{fixture.selection(), u"echo begun; tail -f /dev/null"_s});
        VERIFY_CONTAINS(fixture.next<CheckProgress>().tail, u"begun"_s);
        fixture.session->send(request::StopReviewWork{request::StopReviewWork::Work::Check});
        QCOMPARE(waitFor(check).error().kind, ErrorKind::Cancelled);
    }

    void theUsersCommandIsRememberedAndTheModelsIsOffered()
    {
        ReviewFixture fixture;
        fixture.runTurn({{bashCall(u"make test 2>&1 | tail -5"_s)}});
        fixture.draft(u"echo b > b"_s);
        QCOMPARE(fixture.ask(request::SuggestChecks()).value(), QStringList{u"make test"_s});
        QCOMPARE(fixture.ask(request::RunCheck{fixture.selection(), u"test -f b"_s})->exitCode, 0);
        fixture.reopen();
        QCOMPARE(fixture.ask(request::SuggestChecks()).value(),
                 (QStringList{u"test -f b"_s, u"make test"_s}));
    }

    void onlyTheTestingPartOfALineIsOffered()
    {
        const QList<std::pair<QString, QString>> cases{
            {u"sed -i s/a/b/ x.py && python3 -m pytest -q 2>&1 | tail -20; git diff"_s,
             u"python3 -m pytest -q"_s},
            {u"cd web && CI=1 npm run test:unit > log"_s, u"cd web && CI=1 npm run test:unit"_s},
            {u"cmake --build b -j2 && timeout 60 ctest --test-dir b"_s,
             u"cmake --build b -j2 && timeout 60 ctest --test-dir b"_s},
            {u". .venv/bin/activate; uv run pytest -k 'a or b'; cd .."_s,
             u". .venv/bin/activate && uv run pytest -k 'a or b'"_s},
            {u"./run_tests.sh"_s, u"./run_tests.sh"_s},
            {u"go test ./..."_s, u"go test ./..."_s},
            {u"test -f x && cat tests/test_a.py | grep pytest; git checkout test"_s, {}},
            {u"make && pip install pytest"_s, {}},
            {u"cp *.go /tmp/c && (cd /tmp/c && go test)"_s, {}},
            {u"cd /tmp/p2 && go test"_s, {}},
            {u"cd $copy && go test"_s, {}},
            {u"cd ../other && go test"_s, {}},
            {u"ctest --test-dir /tmp/build"_s, {}},
            {u"cd /tmp/p/web && npm test"_s, u"cd /tmp/p/web && npm test"_s},
            {u"pytest 'unclosed"_s, {}}};
        for (const auto &[line, offered] : cases)
            QCOMPARE(testCommandIn(line, u"/tmp/p"_s), offered);
    }
};

SYSTOLE_TEST(CheckTest)

} // namespace

#include "CheckTest.moc"
