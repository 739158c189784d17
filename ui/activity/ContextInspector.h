#pragma once

#include "core/protocol/ContextReport.h"
#include "ui/widgets/FramedDialog.h"

class QVBoxLayout;

namespace systole {

/// Shows what fills a session's context window, the cost of each kind of request, and the cache hit rate.
class ContextInspector : public FramedDialog
{
    Q_OBJECT

public:
    ContextInspector(const QString &sessionTitle, QWidget *parent);

    void present(const ContextReport &report);

private:
    static QString nameOf(QuerySource source);
    static QString reasonFor(const CacheMiss &miss);
    void addHeading(const QString &title, const QString &figure);
    void addContext(const ContextUse &use);
    void addInstructions(const ContextReport &report);
    void addCost(const UsageTotals &usageTotals, std::optional<double> cap);
    void addCache(const Usage &usage, const std::optional<CacheMiss> &miss);

    QVBoxLayout *m_content;
};

} // namespace systole
