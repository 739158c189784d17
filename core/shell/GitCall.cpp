#include "core/shell/GitCall.h"

#include "core/base/Text.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

GitCall GitCall::of(const QStringList &arguments)
{
    static const QRegularExpression beforeValue =
        wholeMatch(u"-c|--git-dir|--work-tree|--namespace|--config-env"_s);
    GitCall call{arguments};
    while (call.arguments.value(1).startsWith(u'-') && call.arguments[1] != u"--version") {
        const QString option = call.arguments.takeAt(1);
        const bool hasValue =
            (option == u"-C" || beforeValue.match(option).hasMatch()) && call.arguments.size() > 1;
        const QString value = hasValue ? call.arguments.takeAt(1) : QString();
        if (option == u"-C")
            call.folder = value.startsWith(u'/') ? value : call.folder + u'/' + value;
        else
            call.isConfigured |= option != u"--no-pager" && option != u"-P";
    }
    return call;
}

bool GitCall::writesToGitFolder() const
{
    static const QRegularExpression writes = wholeMatch(
        uR"((add|am|bisect|checkout|cherry-pick|commit|commit-tree|fetch|filter-branch|gc|init|lfs)"
        R"(|maintenance|merge|mv|notes|prune|pull|push|rebase|repack|replace|reset|restore|revert|rm)"
        R"(|sparse-checkout|switch|update-index|update-ref|write-tree)"
        R"(|reflog (expire|delete))"
        R"(|remote (?!show|-v)\S+)"
        R"(|(stash|worktree)(?! list| show))"
        R"(|(branch|tag)(?!.* (-l|--list|--(no-)?(contains|merged)|--points-at)( |=|$)))"
        R"(|config (?!.*(-l|--list|--get\S*)( |$))(.* )?[^- ]\S* \S+)"
        R"(|config (.* )?--(unset|remove|rename)\S*)"
        R"(|submodule (?!status|summary|foreach)\S+)"
        R"(|apply.* (--index|--cached|-3|--3way))( .*)?)"_s);
    return writes.match(arguments.mid(1).join(u' ')).hasMatch();
}

} // namespace systole
