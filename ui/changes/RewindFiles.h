#pragma once

#include "core/protocol/RewindPlan.h"

#include <QWidget>

class QListWidget;

namespace systole {

class DiffView;
class Highlighter;
class SpanLabel;
class TextLabel;

/// What a rewind would do to files, each with its diff and a check box.
class RewindFiles : public QWidget
{
    Q_OBJECT

public:
    RewindFiles(const QString &root, Highlighter &highlighter, QWidget *parent = nullptr);

    void present(const RewindPlan &plan);
    /// In place of a plan.
    void presentMessage(const QString &text);

    int selectedCount() const { return selection().count(true); }
    const RewindPlan &plan() const { return m_plan; }
    /// Has one entry for each item of the plan.
    QList<bool> selection() const;

signals:
    void selectionChanged();

private:
    QString limitsText() const;
    void showItem(int row);
    void toggleAll();

    QString m_root;
    RewindPlan m_plan;
    QHash<QString, bool> m_choices; ///< The user's own, by path. They outlast a plan.
    QListWidget *m_list;
    SpanLabel *m_caption;
    DiffView *m_diff;
    QWidget *m_content;
    TextLabel *m_message;
    TextLabel *m_limits;
};

} // namespace systole
