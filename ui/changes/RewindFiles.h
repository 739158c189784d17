#pragma once

#include "core/protocol/RewindPlan.h"

#include <QWidget>

class QListWidget;

namespace systole {

class DiffView;
class Highlighter;
class SpanLabel;
class TextLabel;

/// Lists the files that a rewind would change, each with a check box, and shows the current file's diff.
class RewindFiles : public QWidget
{
    Q_OBJECT

public:
    RewindFiles(const QString &root, Highlighter &highlighter, QWidget *parent = nullptr);

    void present(const RewindPlan &plan);
    /// Shows `text` instead of a plan.
    void presentMessage(const QString &text);

    int selectedCount() const { return selection().count(true); }
    const RewindPlan &plan() const { return m_plan; }
    /// Returns for each item of the plan whether the item is checked.
    QList<bool> selection() const;

signals:
    void selectionChanged();

private:
    QString limitsText() const;
    void showItem(int row);
    void toggleAll();

    QString m_root;
    RewindPlan m_plan;
    /// The check states that the user has set, by path. They are kept when another plan is presented.
    QHash<QString, bool> m_choices;
    QListWidget *m_list;
    SpanLabel *m_caption;
    DiffView *m_diff;
    QWidget *m_content;
    TextLabel *m_message;
    TextLabel *m_limits;
};

} // namespace systole
