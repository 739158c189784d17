#pragma once

#include <QDeadlineTimer>
#include <QPlainTextEdit>

namespace systole {

/// A text box that grows with its text. Enter submits; Shift+Enter breaks the line.
class PromptEdit : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit PromptEdit(int maxVisibleLines = 10, QWidget *parent = nullptr);

    QString text() const;

    /// Sets the text that Tab or Right inserts while the box is empty.
    void setSuggestion(const QString &text) { m_suggestion = text; }
    QString suggestion() const { return m_suggestion; }

    /// Returns true while an input method is composing text.
    bool isComposing() const;

    /// Returns true if the user typed in this box within the last two seconds.
    bool isInUse() const { return !m_inUse.hasExpired(); }

signals:
    void submitted();
    void focusChanged();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    void fitHeight();

    int m_maxVisibleLines;
    QString m_suggestion;
    QDeadlineTimer m_inUse;
};

} // namespace systole
