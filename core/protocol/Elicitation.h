#pragma once

#include <QStringList>
#include <QUrl>

#include <optional>

namespace systole {

/// One field of a form that an MCP server asks the user to fill in.
struct FormField {
    enum class Type { Text, Number, Integer, Boolean, Choice, Choices };

    struct Option {
        QString value;
        QString title;
    };

    QString name;
    QString title;
    QString description;
    Type type = Type::Text;
    bool isRequired = false;
    QString format; ///< For a text: "email", "uri", "date", "date-time", or empty.
    /// The bounds of a number, of a text's length, or of the number of choices.
    std::optional<double> minimum;
    std::optional<double> maximum;
    QList<Option> options;
    QStringList initial; ///< The default value, in the form that problemWith() takes.

    /// Returns what is wrong with `value`, or an empty string. The list is empty for a field that is left
    /// blank, and has several items only for Choices. A boolean is "true" or "false".
    QString problemWith(const QStringList &value) const;
};

/// An MCP server asks the user to fill in a form, or to visit an address.
struct ElicitationRequest {
    QString server;
    QString message;
    QList<FormField> fields;
    QUrl url; ///< If set, approving means that the window opens this address in the browser.

    /// Returns true if `values` has a valid value for each field.
    bool accepts(const QList<QStringList> &values) const;
};

} // namespace systole
