#pragma once

#include "core/protocol/ContextReport.h"
#include "ui/widgets/FramedDialog.h"

class QVBoxLayout;

namespace systole {

/// What fills a session's context window, what each kind of request has cost, and how the cache has done.
class ContextInspector : public FramedDialog
{
    Q_OBJECT

public:
    ContextInspector(const QString &sessionTitle, QWidget *parent);

    void present(const ContextReport &inspection);

private:
    static QString nameOf(QuerySource source);
    static QString reasonFor(const CacheMiss &miss);
    void addHeading(const QString &title, const QString &figure);
    void addContext(const ContextUse &use);
    void addInstructions(const ContextReport &inspection);
    void addCost(const UsageTotals &usageTotals, std::optional<double> cap);
    void addCache(const Usage &usage, const std::optional<CacheMiss> &miss);

    QVBoxLayout *m_content;
};

} // namespace systole
