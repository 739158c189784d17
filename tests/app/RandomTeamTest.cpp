#include "core/base/Json.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/Seeds.h"
#include "tests/support/TestMain.h"

#include <QJsonArray>
#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

constexpr int files = 2;
constexpr int anchors = 6;
constexpr int editsEach = 4;

/// Plays a lead and three teammates, who insert lines into the same files, and kills the program now and
/// then. An insertion is never repeated once the model has seen it succeed, so a lost one stays lost.
class RandomTeam
{
public:
    explicit RandomTeam(quint32 seed)
        : m_random(seed)
    {
        for (int file = 0; file < files; ++file)
            program.scratch.shell(u"seq -f 'anchor %g' %1 | sed G > f%2"_s.arg(anchors).arg(file));
        for (const QString &name : m_names) {
            for (int index = 0; index < editsEach; ++index)
                m_open[name].append(tokens.emplace_back(u"%1-%2"_s.arg(name).arg(index)));
        }
        program.server.route = [this](const SseServer::Request &request) { return answer(request); };
    }

    /// Returns the session's id.
    QString playToTheEnd(const QString &mode)
    {
        for (bool isFirst = true;; isFirst = false) {
            m_requestsUntilKill = m_kills++ < 3 ? m_random.bounded(3, 14) : -1;
            m_mustWakeTeam = true;
            const QStringList flags{u"-p"_s, prompt(), u"--output-format=stream-json"_s,
                                    u"--permission-mode"_s, mode};
            if (const int code = program.run(isFirst ? flags : flags + QStringList{u"--continue"_s});
                code != -1)
                return code == 0 ? program.lines(u"result"_s).first()[u"session_id"].toString() : QString();
        }
    }

    Program program;
    QStringList tokens;

private:
    SseServer::Answer answer(const SseServer::Request &request)
    {
        if (request.source().isEmpty())
            return {.status = 404};
        if (m_requestsUntilKill-- == 0)
            program.process.kill();
        const QJsonArray messages = request.body[u"messages"].toArray();
        // The request of a process that was killed may arrive after the next process has started.
        if (request.source() != u"subagent")
            return {request.bytes.contains(prompt().toUtf8()) ? sse(leadsResponse()) : QByteArray()};
        const QString name = messages[0][u"content"][0][u"text"].toString();
        const QByteArray latest = toJson(messages.last().toObject());
        QStringList &open = m_open[name];
        if (!open.isEmpty() && request.results().contains(u"inserted "_s + open.first()))
            open.removeFirst();
        if (latest.contains("conflict markers"))
            return {sse({{bashCall(u"sed -i '/^[<=>]/d' f*"_s)}})};
        if (open.isEmpty())
            return {sse({{Text{u"Done."_s}}})};
        return {sse({{bashCall(
            u"grep -qx %1 f* || sed -i '/^anchor %2$/a %1' f%3; printf 'inserted %1'"_s.arg(open.first())
                .arg(m_random.bounded(1, anchors + 1))
                .arg(m_random.bounded(files)))}})};
    }

    QString prompt() const { return u"Lead, in run %1."_s.arg(m_kills); }

    QList<Block> leadsResponse()
    {
        QList<Block> blocks;
        for (const QString &name : std::exchange(m_mustWakeTeam, false) ? m_names : QStringList())
            blocks << Block{teammateCall(name, name)} << Block{messageCall(name, u"Go on."_s)};
        return blocks.isEmpty() ? QList<Block>{{Text{u"Noted."_s}}} : blocks;
    }

    const QStringList m_names{u"ash"_s, u"birch"_s, u"cedar"_s};
    QRandomGenerator m_random;
    QHash<QString, QStringList> m_open;
    int m_requestsUntilKill = -1;
    int m_kills = 0;
    bool m_mustWakeTeam = false;
};

class RandomTeamTest : public QObject
{
    Q_OBJECT

private slots:
    void noChangeIsLost_data()
    {
        QTest::addColumn<int>("seed");
        for (const int seed : seedsUpTo(8))
            QTest::addRow("%d", seed) << seed;
    }

    void noChangeIsLost()
    {
        QFETCH(int, seed);
        RandomTeam team(seed);
        const bool isDraft = seed % 2 == 0;
        const QString session = team.playToTheEnd(isDraft ? u"draft"_s : u"acceptEdits"_s);
        QVERIFY2(!session.isEmpty(), qPrintable(team.program.errors));
        if (isDraft)
            QCOMPARE(team.program.run({u"draft"_s, u"apply"_s, session}), 0);

        const QStringList lines = team.program.scratch.shell(u"cat f*"_s).split(u'\n', Qt::SkipEmptyParts);
        for (const QString &token : std::as_const(team.tokens))
            QVERIFY2(lines.contains(token), qPrintable(token + u" is not in: "_s + lines.join(u'|')));
        QVERIFY(lines.filter(QRegularExpression(u"^[<=>]"_s)).isEmpty());
        QVERIFY(lines.filter(u"anchor"_s).size() >= qsizetype(files) * anchors);
    }
};

SYSTOLE_TEST(RandomTeamTest)

} // namespace

#include "RandomTeamTest.moc"
