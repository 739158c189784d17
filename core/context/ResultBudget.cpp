#include "core/context/ResultBudget.h"

#include "core/base/Text.h"
#include "core/conversation/TokenEstimate.h"
#include "core/platform/Files.h"

#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 smallestShare = 150;

} // namespace

ResultBudget::ResultBudget(const ContextLimits &limits, double scale, const QString &folder)
    : m_forOne(qRound64(limits.oneResult / scale))
    , m_left(qRound64(limits.resultsOfOneResponse / scale))
    , m_folder(folder)
{
}

QString ResultBudget::operator()(const ToolResult &result, int callsLeft)
{
    // Most results are small, so an early result may take more than an even share.
    const qint64 share = std::max(smallestShare, std::min(m_forOne, m_left / std::min(callsLeft, 3)));
    const qint64 tokens = estimateTokens(result.text);
    m_left -= std::min(tokens, share);
    if (tokens <= share)
        return result.text;

    const qsizetype kept = result.text.size() * share / tokens;
    const QStringView head = leftKeepingSurrogates(result.text, kept * 2 / 3);
    const QStringView tail =
        QStringView(result.text)
            .sliced(leftKeepingSurrogates(result.text, result.text.size() - kept / 3).size());
    return u"%1\n[%2 characters are left out here, to save room. %3]\n%4"_s.arg(
        head, QString::number(result.text.size() - head.size() - tail.size()), save(result), tail);
}

QString ResultBudget::save(const ToolResult &result) const
{
    const QString path =
        u"%1/result-%2.txt"_s.arg(m_folder, QUuid::createUuid().toString(QUuid::Id128).first(8));
    if (makePrivateFolder(m_folder) && saveFile(path, result.text.toUtf8()))
        return u"The whole result is in %1; read it in parts."_s.arg(path);
    return u"Ask for a smaller part."_s;
}

} // namespace systole
