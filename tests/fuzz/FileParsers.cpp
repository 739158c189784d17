#include "tests/fuzz/FileParsers.h"

#include "core/base/Json.h"
#include "core/calls/ReviewLog.h"
#include "core/checkpoints/SnapshotFile.h"
#include "core/draft/HunkAuthors.h"
#include "core/extensions/JobTemplate.h"
#include "core/permissions/EnvFiles.h"
#include "core/settings/SettingsLoader.h"
#include "core/store/PendingCallsFile.h"
#include "core/store/WaitingReportsFile.h"
#include "core/team/TeamState.h"
#include "core/workspace/DiskWorkspace.h"
#include "core/workspace/LegacyEncoding.h"
#include "tests/support/Scratch.h"

#include <QJsonArray>

#include <memory>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

using SharedScratch = std::shared_ptr<const Scratch>;

/// Returns a target that puts its input in place of one of the files `names`, and then calls `read`. The
/// input's first byte picks the file. The files' present contents are the seeds.
Parser parserOfFiles(const QString &name, const SharedScratch &scratch, const QStringList &names,
                     const std::function<void(const Scratch &)> &read)
{
    QByteArrayList seeds;
    for (const QString &file : names)
        seeds.append(char(seeds.size()) + scratch->read(file));
    const auto feed = [=](const QByteArray &bytes) {
        const qsizetype index = bytes.isEmpty() ? 0 : uchar(bytes.front()) % names.size();
        scratch->write(names[index], bytes.mid(1));
        read(*scratch);
        scratch->write(names[index], seeds[index].mid(1));
    };
    return {name, feed, seeds};
}

Parser settingsParser()
{
    const auto scratch = std::make_shared<const Scratch>();
    const QMap<QString, QByteArray> files{
        {u"../home/.claude/settings.json"_s,
         R"json({"model": "opus", "env": {"A": "${B:-c}"}, "enabledPlugins": {"p@m": true},
                 "permissions": {"allow": ["MultiEdit", "Network(domain:*.a.b:1)"], "defaultMode": "auto"},
                 "hooks": {"Stop": [{"hooks": [{"type": "prompt", "prompt": "a"},
                                               {"type": "http", "url": "https://a.invalid", "timeout": 1}]}]}})json"},
        {u"../home/.codex/config.toml"_s,
         "[[hooks.PreToolUse]]\nmatcher = 'Bash'\n[[hooks.PreToolUse.hooks]]\ntype = 'command'\ncommand = "
         "'a'\n"},
        {u"plugin/.claude-plugin/plugin.json"_s,
         R"({"name": "p", "skills": ["./a"], "hooks": "./h.json", "mcpServers": {"s": {"command": "${CLAUDE_PLUGIN_ROOT}"}}})"}};
    for (const auto &[name, content] : files.asKeyValueRange())
        scratch->write(name, content);
    const QJsonObject installation{{u"scope"_s, u"user"_s}, {u"installPath"_s, scratch->path(u"plugin"_s)}};
    scratch->write(u"../home/.claude/plugins/installed_plugins.json"_s,
                   toJson({{u"plugins"_s, QJsonObject{{u"p@m"_s, QJsonArray{installation}}}}}));
    return parserOfFiles(u"settings"_s, scratch, files.keys(), [](const Scratch &folder) {
        std::ignore = loadSettings(folder.locations(), folder.root(), {});
    });
}

Parser jobParser()
{
    const auto scratch = std::make_shared<const Scratch>();
    const QString name = u".systole/jobs/a.md"_s;
    scratch->write(name,
                   "---\narguments: a b=c\nmodel: opus\nallowed-tools: Bash(a *)\nmax-budget-usd: 2\n"
                   "check: make\nschedule: Mon,Thu 09:00\n---\nDo $a and $b, or $ARGUMENTS.\n");
    return parserOfFiles(u"job"_s, scratch, {name}, [](const Scratch &folder) {
        static const QRegularExpression plainFields(uR"(\A[\w*,: -]+\z)"_s);
        for (const JobTemplate &job : JobTemplate::readAll(folder.locations(), folder.root())) {
            std::ignore = job.promptFor({u"$b"_s});
            require(!job.schedule
                        || QString(job.schedule->asCalendarEvent() + job.schedule->asCronFields())
                               .contains(plainFields),
                    "a schedule cannot add to a timer's unit or to a crontab");
        }
    });
}

Parser projectFilesParser()
{
    const auto scratch = std::make_shared<const Scratch>();
    scratch->write(u".editorconfig"_s, "root = true\n[{src/**.c,*.[ch]}]\ncharset = latin1\n");
    scratch->write(u".gitattributes"_s, "\"a b\" -text\n*.h working-tree-encoding=Shift_JIS\n");
    scratch->write(u".env"_s, "# old\nexport A=\"b\\\"\nC=d\"\nE = 'f'\r\n");
    const QStringList names{u".editorconfig"_s, u".gitattributes"_s, u".env"_s};
    return parserOfFiles(u"dotfiles"_s, scratch, names, [](const Scratch &folder) {
        const TextFile file = TextFile().withContent("caf\xe9 \x83\x41\n");
        if (const auto encoding =
                LegacyEncoding::of(folder.path(u"src/a.c"_s), file, DiskWorkspace(folder.root(), {})))
            require(encoding->fromUtf8(encoding->toUtf8(file)).value().encode() == file.encode(),
                    "a file's bytes survive its declared encoding");
        for (const QByteArray &line : maskEnvFile(folder.read(u".env"_s)).split('\n'))
            require(line.isEmpty() || QLatin1StringView(line.mid(line.indexOf('=') + 1)) == maskedValue,
                    "every value is masked");
    });
}

Parser storedParser()
{
    const auto scratch = std::make_shared<const Scratch>();
    const ChangeSet changes{
        FileChange(u"/a"_s, TextFile().withContent("a\n"), TextFile().withContent("b\n"))};
    ReviewLog log(scratch->path(u"review.cbor"_s));
    const QString base = log.addText("a\n");
    SnapshotNode tree;
    tree.children["a"].children["b"].setInGit({}, 0644);
    SnapshotFile(scratch->path(u"tree"_s)).save(tree);
    HunkAuthors(scratch->root()).record(u"ada"_s, changes);
    const TeamState team{.members = {{.kind = u"a"_s, .inbox = {{u"b"_s, u"c"_s}}}}};
    require(log.append({ReviewLog::MarkedHunk{u"/a"_s, base, {0, 1}, {"b\n"}},
                        ReviewLog::Comments{u"/a"_s, base, base, {LineComment()}}, ReviewLog::Note{u"a"_s}})
                && team.save(scratch->path(u"team.json"_s))
                && PendingCallsFile(scratch->root()).save({.callIds = {u"a"_s}, .seenFiles = {{u"/a"_s, {}}}})
                && WaitingReportsFile(scratch->root())
                       .save({Message{.author = Author::User, .blocks = {Block{Text{u"a"_s}}}}}),
            "the seeds can be stored");
    const QStringList names =
        u"review.cbor tree authors.cbor team.json pending.cbor waiting-commands.json"_s.split(u' ');
    return parserOfFiles(u"stored"_s, scratch, names, [changes](const Scratch &folder) {
        ReviewLog(folder.path(u"review.cbor"_s)).entries();
        SnapshotFile::read(folder.path(u"tree"_s));
        HunkAuthors(folder.root()).of(changes);
        std::ignore = TeamState::load(folder.path(u"team.json"_s));
        PendingCallsFile(folder.root()).load({});
        WaitingReportsFile(folder.root()).load();
    });
}

} // namespace

QList<Parser> fileParsers()
{
    return {settingsParser(), jobParser(), projectFilesParser(), storedParser()};
}

} // namespace systole::testing
